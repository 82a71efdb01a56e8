import pytest

from scislides.text.language import detect_language, notice_language
from scislides.text.roles import role_of, section_roles


@pytest.mark.parametrize(
    ("title", "role"),
    [
        ("Materials & Methods", "method"),
        ("Experimental Section", "method"),
        ("Experimental Results", "results"),
        ("Discussion and Future Work", "conclusion"),
        ("Authors’ contributions", "back"),
        ("Data Availability Statement:", "back"),
        ("Funding of public schools", None),
        ("Availability", None),
    ],
)
def test_role_of(title, role):
    assert role_of(title) == role


def test_subsections_inherit_except_for_back_matter():
    outline = [("Methods", 1), ("Results of the pilot", 2), ("Acknowledgements", 2), ("Bees", 1)]
    roles = section_roles([{"title": title, "level": level} for title, level in outline])
    assert roles == ["method", "method", "back", None]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("We count the bees that fly from the hive with this sensor.", "en"),
        ("Nous comptons les abeilles qui sont dans une ruche avec des capteurs.", "fr"),
        ("Мы считаем пчёл в улье.", "ru"),
        ("私たちは巣箱のミツバチを数えます。", "ja"),
        ("", "en"),
    ],
)
def test_only_other_languages_get_a_notice(text, code, caplog):
    assert detect_language([text]) == code
    notice_language(code)
    assert ("models are English" in caplog.text) == (code != "en")
