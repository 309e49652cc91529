import pytest
from django.core.management import CommandError, call_command

from common.errors import Invalid
from players import usernames
from players.accounts import lifecycle
from players.models import Player
from tests.support.clients import PASSWORD

ORDINARY = """Renée すし 寿司ロール j.doe Иван_99 Σοφία हिन्दी 김민수 sushi寿司ロール
Tom-さん 金민수kim Nguyễn Aslı İpek محمد שרה สมศักดิ์ தமிழ் 佐々木 ąžuolas Ọ̀ṣun Їжак 42"""


@pytest.mark.parametrize("name", ORDINARY.split())
def test_names_as_people_write_them_pass(name):
    assert usernames.validate(name) == usernames.normalise(name)


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("\u0430na", "mixed_scripts"),
        ("b\u03bfb", "mixed_scripts"),
        ("Ив\u03b1н", "mixed_scripts"),
        ("j\u0585e", "mixed_scripts"),
        ("player\u0966", "mixed_scripts"),
        ("すし민수", "mixed_scripts"),
        ("ana\u3164", "invisible"),
        ("ana\ufe0f", "invisible"),
        ("an\u034fa", "invisible"),
        ("an\u200ba", "invisible"),
        ("\u202eana", "invisible"),
        ("René\u0301e", "invisible"),
        ("ki\u0307m", "invisible"),
        ("ana\u0300\u0301\u0302\u0303\u0304", "invisible"),
        ("Deleted-1", "reserved"),
        ("\u0261uest-1", "reserved"),
    ],
)
def test_deceptive_names_are_refused(name, reason):
    with pytest.raises(Invalid) as refusal:
        usernames.validate(name)
    assert refusal.value.reason == reason


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("ace", "\u0430\u0441\u0435"),
        ("\u0430\u0441\u0435", "ACE"),
        ("Bot", "\u0412\u041e\u0422"),
        ("kit", "\u039a\u0399\u03a4"),
        ("ana", "an\u0251"),
        ("ロール", "口ール"),
    ],
)
def test_a_name_that_looks_like_anothers_is_refused(db, first, second):
    lifecycle.register(first, PASSWORD)

    with pytest.raises(Invalid, match="looks like"):
        lifecycle.register(second, PASSWORD)


def test_renaming_cannot_imitate_a_house_bot(db):
    player = lifecycle.register("ana", PASSWORD)
    player.username = usernames.validate("\u0435\u0430\u0455\u0443")

    with pytest.raises(Invalid, match="taken"):
        lifecycle.save_name(player)


def test_names_that_only_resemble_each_other_coexist(db):
    names = ["player1", "playerl", "playerI", "b0b", "bob", "Renee", "Renée", "はし", "ばし"]

    assert [lifecycle.register(name, PASSWORD).username for name in names] == names


@pytest.mark.parametrize(
    ("name", "cause"),
    [("ACE", "taken"), ("\u0430\u0441\u0435", "looks like"), ("guest-1", "reserved")],
)
def test_createsuperuser_says_why_not(db, name, cause):
    call_command("createsuperuser", username="ace", interactive=False, verbosity=0)

    with pytest.raises(CommandError, match=cause):
        call_command("createsuperuser", username=name, interactive=False)
    assert Player.objects.filter(is_superuser=True).count() == 1
