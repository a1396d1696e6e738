"""Reads an OpenSSH public key from a file, or says what is wrong with the file."""

import base64
import codecs
import os
import re
import shlex
from pathlib import Path

from tutor.errors import InputError, printable, quoted

KEY_TYPE = r"(?:ssh|ecdsa|sk|rsa)-[\w@.-]{1,60}"

# A pattern for each field that follows the type inside a key (RFC 4253, 5656 and 8709, and OpenSSH's PROTOCOL.u2f).
_ED25519 = [rb".{32}"]
_P256 = [rb"nistp256", rb"\x04.{64}"]  # the curve, and a point on it
_POSITIVE_NUMBER = rb"(?:[\x01-\x7f]|\x00[\x80-\xff]).*"
_APPLICATION = rb"[^\x00]+"
_FIELDS = {
    "ssh-ed25519": _ED25519,
    "ssh-rsa": [_POSITIVE_NUMBER, _POSITIVE_NUMBER],  # the exponent and the modulus
    "ecdsa-sha2-nistp256": _P256,
    "ecdsa-sha2-nistp384": [rb"nistp384", rb"\x04.{96}"],
    "ecdsa-sha2-nistp521": [rb"nistp521", rb"\x04.{132}"],
    "sk-ssh-ed25519@openssh.com": [*_ED25519, _APPLICATION],
    "sk-ecdsa-sha2-nistp256@openssh.com": [*_P256, _APPLICATION],
}
_RSA_BITS = range(1024, 16384 + 1)  # what OpenSSH accepts

# Text that marks another format, the format's name, and the command that converts it.
_OTHER_FORMATS = [
    ("PuTTY-User-Key-File-", "PuTTY's private key format", "puttygen {} -O public-openssh"),
    ("BEGIN SSH2 PUBLIC KEY", "the SSH2 format that PuTTY saves", "ssh-keygen -i -f {}"),
    ("BEGIN PUBLIC KEY", "PEM format", "ssh-keygen -i -m PKCS8 -f {}"),
    ("BEGIN RSA PUBLIC KEY", "PEM format", "ssh-keygen -i -m PEM -f {}"),
]
_MOST_BYTES = 100_000  # far more than any key, so that a wrong file is not read whole
_ASK_AGAIN = "Ask for the .pub file as an attachment."


def read_public_key(path: Path) -> str:
    """Returns the key as "TYPE BASE64", without its comment. The same key always gives the same text."""
    text = _read_text(path).strip()
    for marker, name, command in _OTHER_FORMATS:
        if marker in text:
            conversion = command.format(_shell_word(path))
            raise InputError(f"{path} is in {name}. Save what this command prints, and add that file: {conversion}")
    if re.search(r"BEGIN [A-Z0-9 ]*PRIVATE KEY", text):
        raise InputError(f"{path} is a private key, which must stay secret. Use the public key, which ends in .pub.")
    if len(re.findall(rf"{KEY_TYPE}\s+AAAA", text)) > 1:
        raise InputError(f"{path} holds more than one key. Put each key in a file of its own.")
    if not (match := re.match(rf"({KEY_TYPE})\s+(\S+)", text)):
        raise InputError(f"{path}: expected one OpenSSH public key, as in id_ed25519.pub")
    key_type, encoded = match.groups()
    if "-cert-" in key_type:
        raise InputError(f"{path} is a certificate. Use the public key itself, whose name has no -cert.")
    if key_type not in _FIELDS:
        raise InputError(f"{path}: {quoted(key_type)} keys can't be used. Make a new key with: ssh-keygen -t ed25519")
    try:
        return f"{key_type} {_checked(key_type, encoded)}"
    except ValueError as fault:
        # The lines are not joined, because a comment could then fill the gap in a key that was cut short.
        if re.match(r" *[\r\n]", text[match.end() :]):
            raise InputError(f"{path}: the key is wrapped over lines, as in an e-mail. {_ASK_AGAIN}") from None
        raise InputError(f"{path}: {fault}") from None


def _read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(_MOST_BYTES)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))  # as PowerShell's > writes
    return data.decode("utf-16" if is_utf16 else "utf-8-sig", "replace")


def _checked(key_type: str, encoded: str) -> str:
    """Returns the base64 text if it holds exactly one key of this type. Otherwise a ValueError says what is wrong."""
    try:
        data = base64.b64decode(encoded, validate=True)
    except ValueError:
        raise ValueError(f"the key is cut short or damaged. {_ASK_AGAIN}") from None
    inner_type, data = _take_field(data)
    if inner_type != key_type.encode():
        raise ValueError(f"the key is labelled {key_type}, but its data is of another type. {_ASK_AGAIN}")
    for pattern in _FIELDS[key_type]:
        field, data = _take_field(data)
        if not re.fullmatch(pattern, field, re.DOTALL):
            raise ValueError(f"the key is damaged. {_ASK_AGAIN}")
    if data or base64.b64encode(base64.b64decode(encoded)).decode() != encoded:
        raise ValueError(f"the key has extra data at its end. {_ASK_AGAIN}")
    if key_type == "ssh-rsa" and (bits := int.from_bytes(field).bit_length()) not in _RSA_BITS:
        raise ValueError(f"OpenSSH refuses an RSA key of {bits} bits. Make a new key with: ssh-keygen -t ed25519")
    return encoded


def _take_field(data: bytes) -> tuple[bytes, bytes]:
    """Returns the first field and the rest of the data. Each field begins with its length, in four bytes."""
    end = 4 + int.from_bytes(data[:4])
    if len(data) < end:
        raise ValueError(f"the key is cut short. {_ASK_AGAIN}")
    return data[4:end], data[end:]


def _shell_word(path: Path) -> str:
    """Writes the path so that a command that is copied from a message gets exactly that file."""
    name = f"./{path}" if str(path).startswith("-") else str(path)
    if printable(name) == name:
        return shlex.quote(name)
    # A message can't show a tab or two spaces in a row, so the shell builds such a name from its bytes.
    escaped = re.sub(rb"[^\w./]", lambda match: b"\\%03o" % ord(match[0]), os.fsencode(name))
    return f"\"$(printf '{escaped.decode()}')\""
