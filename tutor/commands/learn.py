"""`nn-tutor learn`: straight to a topic's lesson."""

from argparse import Namespace
from functools import partial

from tutor.commands import fullscreen
from tutor.errors import InputError, quoted, suggestion
from tutor.practice import problem
from tutor.practice.skills import topic_id
from tutor.topics import TOPICS


def run(args: Namespace) -> int:
    topic = topic_id(problem.source_named(args.topic) or "")  # a skill stands for its topic
    if topic not in TOPICS:
        advice = suggestion(args.topic, TOPICS) or f" The topics are {', '.join(TOPICS)}."
        raise InputError(f"there is no lesson for {quoted(args.topic)}.{advice}")
    fullscreen.require_terminal()
    from tutor.ui.screens.studying import lesson_screen
    from tutor.ui.screens.topic import TopicScreen

    return fullscreen.show(fullscreen.new_session(), partial(TopicScreen, topic), partial(lesson_screen, topic))
