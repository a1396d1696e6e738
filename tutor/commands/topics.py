"""`nn-tutor topics`: what there is to drill."""

from argparse import Namespace

from tutor import texts
from tutor.commands.output import print_json, print_lines
from tutor.topics import SKILLS, TOPICS


def run(args: Namespace) -> int:
    if args.json:
        listed = [
            {"id": topic, "title": texts.topic(topic).title, "skills": [skill.id for skill in skills]}
            for topic, skills in TOPICS.items()
        ]
        print_json({"topics": listed})
        return 0
    width, lines = max(map(len, SKILLS)), []
    for topic, skills in TOPICS.items():
        lines.append(f"{topic}: {texts.topic(topic).title}")
        lines += [
            f"  {skill.id:{width}} {'★' if skill.text.paper else ' '} {skill.text.summary}"
            for skill in skills
        ]
        lines.append("")
    print_lines([*lines, "★ marks a shape set in a real paper. Start one with: nn-tutor drill forward.relu"])
    return 0
