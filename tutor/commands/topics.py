"""`nn-tutor topics`: what there is to drill."""

from argparse import Namespace

from tutor import texts
from tutor.commands.output import print_json, print_lines
from tutor.topics import PAST_PAPERS, TOPICS, skill_ids


def run(args: Namespace) -> int:
    if args.json:
        listed = [{"id": topic, "title": texts.topic(topic).title, "skills": skill_ids(topic)} for topic in TOPICS]
        print_json({"topics": listed, "past_papers": {id: texts.skill(id).paper for id in skill_ids(PAST_PAPERS)}})
        return 0
    width, lines = max(map(len, skill_ids())), []
    for topic in TOPICS:
        lines.append(f"{topic}: {texts.topic(topic).title}")
        for id in skill_ids(topic):
            lines.append(f"  {id:{width}} {'★' if texts.skill(id).paper else ' '} {texts.skill(id).summary}")
        lines.append("")
    print_lines([*lines, f"★ marks questions like a real paper's. To drill them: nn-tutor drill {PAST_PAPERS}"])
    return 0
