"""Which keys `host add` accepts, with ssh-keygen as the judge, and whose they are."""

import base64
import shlex
import shutil
import struct
import subprocess

import pytest

from tutor.commands.public_key import read_public_key
from tutor.errors import InputError

pytestmark = pytest.mark.skipif(not shutil.which("ssh-keygen"), reason="needs ssh-keygen, from openssh-client")
MADE = ["ed25519-256", "rsa-1024", "rsa-2048", "ecdsa-256", "ecdsa-384", "ecdsa-521"]
KINDS = [*MADE, "sk-ed25519", "sk-ecdsa"]


def keygen(*words):
    return subprocess.run(["ssh-keygen", *words], capture_output=True, text=True, check=False)


def packed(*fields):
    return b"".join(struct.pack(">I", len(field)) + field for field in fields)


def key_text(key_type, data):
    return f"{key_type} {base64.b64encode(data).decode()} me@pc\n"


def parts(path):
    key_type, encoded, *_ = path.read_text().split()
    return key_type, base64.b64decode(encoded)


@pytest.fixture(scope="module")
def keys(tmp_path_factory):
    folder = tmp_path_factory.mktemp("keys")
    for kind in MADE:
        algorithm, bits = kind.split("-")
        keygen("-t", algorithm, "-b", bits, "-N", "", "-C", "me@pc", "-f", folder / kind)
    for kind, ordinary in (("sk-ed25519", "ed25519-256"), ("sk-ecdsa", "ecdsa-256")):  # ssh-keygen needs hardware
        key_type, data = parts(folder / f"{ordinary}.pub")
        new_type = f"sk-{key_type}@openssh.com"
        fields = packed(new_type.encode()) + data[4 + len(key_type) :] + packed(b"ssh:")
        (folder / f"{kind}.pub").write_text(key_text(new_type, fields))
    return {kind: folder / f"{kind}.pub" for kind in KINDS}


@pytest.fixture
def key(keys):
    return keys["ed25519-256"]


@pytest.fixture
def refusal(cli):
    def add(name, path, *more):
        status, out, err = cli("host", "add", name, path, *more)
        assert (status, out, err.count("\n")) == (2, "", 1)
        return err

    return add


@pytest.mark.parametrize("kind", KINDS)
def test_the_line_holds_the_same_key(cli, keys, tmp_path, kind):
    (tmp_path / "line").write_text(cli("host", "add", "asha", keys[kind])[1])
    given, printed = (keygen("-l", "-f", path).stdout.split()[1] for path in (keys[kind], tmp_path / "line"))
    assert given == printed


@pytest.mark.parametrize("kind", KINDS)
def test_a_key_cut_at_any_length_is_refused(refusal, keys, home, tmp_path, kind):
    key_type, encoded, _ = keys[kind].read_text().split()
    for length in [*range(1, len(encoded), 7), *range(len(encoded) - 5, len(encoded))]:
        (tmp_path / "cut.pub").write_text(f"{key_type} {encoded[:length]} asha")
        with pytest.raises(InputError, match="cut short"):
            read_public_key(tmp_path / "cut.pub")
    assert "cut short" in refusal("asha", tmp_path / "cut.pub")
    assert not home.exists()


@pytest.mark.parametrize("kind", KINDS)
def test_damage_that_ssh_keygen_refuses_is_refused(refusal, keys, tmp_path, kind):
    key_type, data = parts(keys[kind])
    other_type = "ssh-ed25519" if key_type == "ssh-rsa" else "ssh-rsa"
    for text, said in (
        (key_text(key_type, data + b"\0"), "extra data"),
        (key_text(key_type, data + packed(b"more")), "extra data"),
        (key_text(other_type, data), "another type"),
        (key_text(key_type, packed(key_type.encode(), b"\xff", b"\xff", b"\xff")), "damaged"),
    ):
        (tmp_path / "bad.pub").write_text(text)
        assert keygen("-l", "-f", tmp_path / "bad.pub").returncode != 0
        assert said in refusal("asha", tmp_path / "bad.pub")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (key_text("ssh-rsa", packed(b"ssh-rsa", b"\1\0\1", b"\0" + b"\xff" * 64)), "512 bits"),
        ("ssh-dss AAAAB3NzaC1kc3M=", "can't be used"),
        ("ssh-ed25519-cert-v01@openssh.com AAAA", "certificate"),
        ("ssh-ed25519 AAAAé", "damaged"),
    ],
)
def test_other_keys_that_cannot_log_in(refusal, tmp_path, text, said):
    (tmp_path / "bad.pub").write_text(text, encoding="utf-8")
    assert said in refusal("asha", tmp_path / "bad.pub")


def test_a_wrapped_key_is_read_if_its_data_is_whole_and_otherwise_the_cause_is_named(cli, refusal, key, tmp_path):
    text, mailed = key.read_text(), tmp_path / "mailed.pub"
    mailed.write_text(text.replace(" ", "\r\n"), encoding="utf-16")
    assert cli("host", "add", "asha", mailed) == cli("host", "add", "asha", key)
    mailed.write_text(f"{text[:72]}\n{text[72:]}")
    assert "wrapped over lines" in refusal("asha", mailed)


def test_a_private_key_is_named_and_not_shown(refusal, key):
    message = refusal("asha", key.with_suffix(""))
    assert "is a private key" in message
    assert key.with_suffix("").read_text().splitlines()[1] not in message


@pytest.mark.parametrize("name", ["a.pub", "it's $(touch ran); {a}.pub", "-a.pub", "two  spaces\tand 100%.pub"])
@pytest.mark.parametrize("form", ["RFC4716", "PKCS8", "PEM"])
def test_the_command_that_is_offered_converts_the_key(refusal, shell, keys, tmp_path, monkeypatch, name, form):
    monkeypatch.chdir(tmp_path)
    (tmp_path / name).write_text(keygen("-e", "-m", form, "-f", keys["rsa-2048"]).stdout)
    command = refusal("asha", f"./{name}").partition("add that file: ")[2]
    assert shell(command)[1].split()[:2] == keys["rsa-2048"].read_text().split()[:2]
    assert not (tmp_path / "ran").exists()


def test_a_ppk_file_gets_puttygen(refusal, tmp_path):
    (path := tmp_path / "asha's key.ppk").write_text("PuTTY-User-Key-File-3: ssh-ed25519\nEncryption: none\n")
    command = refusal("asha", path).partition("add that file: ")[2]
    assert shlex.split(command) == ["puttygen", str(path), "-O", "public-openssh"]


@pytest.mark.parametrize("append", [">>", "| tee -a"])
def test_a_file_with_no_final_newline_keeps_both_keys(shell, keys, key, authorized_keys, append):
    authorized_keys.write_text(keys["ecdsa-256"].read_text().strip())
    assert shell(f"tutor host add asha {key} {append} ~/.ssh/authorized_keys")[0] == 0
    listed = keygen("-l", "-f", authorized_keys).stdout.splitlines()
    assert [line.split()[2:] for line in listed] == [["me@pc", "(ECDSA)"], ["asha", "(ED25519)"]]


def test_a_key_has_one_learner_and_a_learner_may_have_two_keys(cli, refusal, keys, key, home):
    first = cli("host", "add", "asha", key)
    assert "belongs to asha" in refusal("ravi", key)
    assert cli("host", "add", "Asha", key) == first
    (home / "learners/.keys").write_text((home / "learners/.keys").read_text().strip())
    assert cli("host", "add", "asha", keys["rsa-2048"])[0] == 0
    assert all("belongs to asha" in refusal("ravi", each) for each in (key, keys["rsa-2048"]))
    assert [path.name for path in home.glob("learners/[!.]*")] == ["asha"]


def test_a_key_is_reassigned_only_after_its_line_is_deleted(cli, refusal, key, authorized_keys):
    authorized_keys.write_text(cli("host", "add", "asha", key)[1])
    assert f"delete line 2 of {authorized_keys}" in refusal("ravi", key, "--reassign")
    authorized_keys.write_text("")
    assert "--reassign" in refusal("ravi", key)
    assert cli("host", "add", "--reassign", "ravi", key)[0] == 0
    assert "belongs to ravi" in refusal("asha", key)


@pytest.mark.parametrize("folder", ["NN_TUTOR_HOME=/old/learners/asha", r"'NN_TUTOR_HOME=/it'\"'\"'s a/learners/asha'"])
def test_a_class_that_is_only_in_authorized_keys(cli, refusal, key, authorized_keys, folder):
    old = f'restrict,pty,command="exec env {folder} /old/learners/bin/python -P -m tutor" {key.read_text()}'
    authorized_keys.write_text(old)
    assert "belongs to asha" in refusal("ravi", key)
    status, out, err = cli("host", "add", "asha", key)
    assert (status, out.split()[-1], "Delete line 1 of" in err) == (0, "asha", True)
    assert authorized_keys.read_text() == old


@pytest.mark.parametrize("options", ["", "  ", 'from="10.0.0.1",no-pty\t', 'command="echo \\"ssh-rsa AAAA\\" it\'s" '])
@pytest.mark.parametrize("file", ["authorized_keys", "authorized_keys2"])
def test_the_teachers_own_key_is_refused(refusal, key, authorized_keys, options, file):
    authorized_keys.with_name(file).write_text(options + key.read_text().replace("me@pc", "asha"))
    assert "already logs in" in refusal("asha", key, "--reassign")


def test_a_key_in_a_comment_is_free(cli, keys, key, authorized_keys):
    text = key.read_text()
    authorized_keys.write_text(f"# {text}#{text}{keys['rsa-2048'].read_text().strip()} {text}")
    assert cli("host", "add", "asha", key)[0] == 0


def test_an_unreadable_authorized_keys_is_not_taken_as_empty(refusal, key, authorized_keys):
    authorized_keys.mkdir()
    assert "can't be read" in refusal("asha", key)
