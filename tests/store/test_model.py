"""Random runs of work and accidents on two machines, beside a model that only keeps sets of what was done.

A fact is ("step", seed, id), ("miss", text) or ("problem", seed). No seed is used for two problems.
"""

import json
from collections import Counter
from contextlib import nullcontext, suppress
from datetime import timedelta
from itertools import count
from random import Random

import pytest

from tests.support.folders import Killed, answer, disk_full, from_the_journal, lock_held, send, terminal
from tutor.practice.run import unfinished
from tutor.store import snapshot
from tutor.store.folder import Store

SKILL = "parameters.width"  # of three steps, so that many problems end


class Machine:
    def __init__(self, home, clock):
        self.home, self.clock = home, clock
        self.acknowledged = set()
        self.terminals = [self.new_terminal(), self.new_terminal()]

    def new_terminal(self):
        session = terminal(self.home, self.clock)
        session.waiting = set()  # shown as marked, under the notice that it is not saved
        return session

    def acknowledge(self, session):
        if not session.store.is_behind:
            self.acknowledged |= session.waiting
            session.waiting = set()

    def kill(self, session):
        """What was not acknowledged may have been saved or not, so the files are searched for it."""
        self.terminals[self.terminals.index(session)] = self.new_terminal()
        self.acknowledged |= session.waiting & self.facts_in_the_files()

    def facts_in_the_files(self):
        lines, facts = [], set()
        for path in (self.home / "journal.jsonl", self.home / "journal.copy"):
            for line in path.read_bytes().split(b"\n")[1:-1] if path.exists() else ():
                with suppress(ValueError):
                    lines.append(json.loads(line))
        seeds = {line["run"]: line["posed"]["seed"] for line in lines if line.get("event") == "began"}
        for line in lines:
            if line.get("event") == "moved":
                attempts = line["work"].get("attempts", {})
                facts |= {("step", seeds[line["run"]], id) for id, each in attempts.items() if "accepted" in each}
                facts.add(("miss", line.get("typed")))
            elif line.get("event") == "ended" and line["outcome"].get("finished"):
                facts.add(("problem", seeds[line["run"]]))
        return facts

    def check(self):
        maybe = set().union(*(each.waiting for each in self.terminals)) & self.facts_in_the_files()
        expected = Counter(fact[0] for fact in self.acknowledged | maybe)
        progress = Store(self.home).progress()
        tally = progress.tally([SKILL])
        assert Counter(step=tally.steps, miss=tally.misses, problem=tally.problems) == expected
        assert sum(day.steps for day in progress.days.values()) == tally.steps
        assert progress == from_the_journal(self.home)


class World:
    def __init__(self, folder, clock, seed):
        self.rng, self.clock = Random(seed), clock
        self.machines = [Machine(folder / name, clock) for name in ("laptop", "server")]
        self.numbers, self.keys, self.happened = count(1), set(), Counter()

    def take_a_turn(self):
        rng = self.rng
        machine = rng.choice(self.machines)
        session = rng.choice(machine.terminals)
        self.clock.advance(seconds=rng.choice([0, 5, 5, 40, 90_000]))
        self.clock.time += timedelta(days=rng.choice([365, -365, -1, *[0] * 50]))  # someone sets the clock wrongly
        acts = {self.work: 24, self.reopen: 4, self.skip: 1, self.kill: 1, self.quit: 1, self.damage: 2, self.merge: 2}
        act = rng.choices(list(acts), list(acts.values()))[0]
        self.happened[act.__name__] += 1
        act(machine, session)
        machine.check()

    def work(self, machine, session):
        if not (hasattr(session, "drill") and session.drill.step):
            self.reopen(machine, session)
        seed, step, room = session.drill.problem.seed, session.drill.step, self.rng.randrange(900)
        troubles = [nullcontext(), disk_full(room), disk_full(room, Killed()), lock_held(machine.home)]
        try:
            with self.rng.choices(troubles, [12, 3, 1, 1])[0]:
                if self.rng.random() < 0.3:
                    session.waiting.add(("miss", typed := f"={90_000 + 7 * next(self.numbers)}"))
                    session.submit(typed)
                else:
                    session.waiting.add(("step", seed, step.id))
                    session.waiting |= {("problem", seed)} if step is session.drill.sheet.asked[-1] else set()
                    answer(session)
        except Killed:
            machine.kill(session)
        else:
            self.happened["queued"] += session.store.is_behind
            machine.acknowledge(session)

    def reopen(self, machine, session):
        """An unfinished problem, which another terminal or the other machine may have too; or else a new one."""
        left = unfinished(session.store)
        if left and self.rng.random() < 0.8:
            session.resume(self.rng.choice(left))
            if session.drill.step:
                return
            session.waiting.add(("problem", session.drill.problem.seed))  # a kill had cut off its ending
            machine.acknowledge(session)
        while (problem := session.draw(SKILL, next(self.numbers))).key in self.keys:
            pass
        self.keys.add(problem.key)
        session.begin(problem, SKILL)

    def skip(self, machine, session):
        if hasattr(session, "drill"):
            session.skip()
            del session.drill
            machine.acknowledge(session)

    def kill(self, machine, session):
        machine.kill(session)

    def quit(self, machine, session):
        assert session.store.close() == ""
        machine.acknowledge(session)
        machine.kill(session)
        if saved := snapshot.decode(path.read_bytes()) if (path := machine.home / "progress.json").exists() else None:
            whole = saved.place.offset == (machine.home / "journal.jsonl").stat().st_size
            assert not whole or saved.progress == from_the_journal(machine.home)
            self.happened["snapshot compared"] += whole

    def damage(self, machine, session):
        """To the snapshot, or to one file of the journal, or to both."""
        names = [self.rng.choice(["journal.jsonl", "journal.copy"]), "progress.json"]
        for name in self.rng.sample(names, self.rng.choice([1, 2])):
            if (path := machine.home / name).exists():
                data = path.read_bytes()
                cut = self.rng.randrange(len(data) + 1)
                spoilt = self.rng.choice([None, data[:cut], data[:cut] + b"\0\xff\n" + data[cut:]])
                path.unlink() if spoilt is None else path.write_bytes(spoilt)

    def merge(self, machine, session):
        (other,) = set(self.machines) - {machine}
        other.check()
        send(other.home, machine.home)
        machine.acknowledged |= other.acknowledged
        for each in other.terminals:
            machine.acknowledged |= each.waiting & other.facts_in_the_files()


@pytest.mark.parametrize("seed", range(3))
def test_what_was_acknowledged_is_counted_exactly_once(tmp_path, clock, monkeypatch, seed):
    monkeypatch.setattr("os.fsync", lambda _: None)
    monkeypatch.setattr("tutor.store.folder._A_MOMENT", 0)
    monkeypatch.setattr("tutor.store.folder._LONGEST_TAIL", 1500)
    world = World(tmp_path, clock, seed)
    for _ in range(160):
        world.take_a_turn()
    assert all(world.happened[each] for each in ("queued", "damage", "merge"))
    laptop, server = world.machines
    for machine in world.machines:
        for session in list(machine.terminals):
            world.quit(machine, session)
    world.merge(laptop, None)
    world.merge(server, None)
    laptop.check()
    assert Store(laptop.home).progress() == Store(server.home).progress()
