from tutor.words import ordinal


def test_ordinals():
    written = [ordinal(number) for number in (1, 4, 7, 11, 12, 21, 22, 23, 111)]
    assert written == ["first", "fourth", "7th", "11th", "12th", "21st", "22nd", "23rd", "111th"]
