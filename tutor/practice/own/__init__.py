"""Problems of the learner's own: entering them, keeping them, and checking working done on paper."""
