"""`nn-tutor export`: all of a learner's data as one file."""

from argparse import Namespace

from tutor.commands.data import open_readable_store
from tutor.commands.output import print_exactly, write_new_file
from tutor.errors import InputError
from tutor.store import transfer
from tutor.store.files import StoreError


def run(args: Namespace) -> int:
    try:
        data = transfer.export(open_readable_store())
    except StoreError as error:
        raise InputError(f"{error}.") from None
    if args.file == "-":
        print_exactly(data.decode().removesuffix("\n"))
    else:
        write_new_file(args.file, data, private=True)
    return 0
