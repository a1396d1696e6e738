"""The keys that work on a screen now, in words, for the help and the menu."""

from functools import partial

from textual.containers import ScrollableContainer
from textual.widgets import Input, OptionList

from tutor import texts
from tutor.ui.base import Command, TutorScreen


def keys_of(screen: TutorScreen) -> list[Command]:
    """Returns a command for each action. A key has one meaning on every screen, and content/help.toml words it."""
    app = screen.app
    meanings = texts.help().keys
    found = dict[str, Command]()
    in_the_footer_first = sorted(screen.active_bindings.items(), key=lambda item: not item[1].binding.show)
    for key, (node, binding, *_) in in_the_footer_first:
        is_textuals_own = isinstance(node, Input | OptionList | ScrollableContainer) and not binding.show
        if binding.description and not is_textuals_own and binding.action != "command_palette":
            title = binding.description[0].upper() + binding.description[1:]
            run = partial(app.call_later, app.run_action, binding.action, node)
            about = binding.tooltip or meanings.get(key, "")
            found.setdefault(title, Command(title, about, run, app.get_key_display(binding)))
    return list(found.values())
