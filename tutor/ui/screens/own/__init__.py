"""My problems: the list, the form, one problem, and checking working done on paper."""
