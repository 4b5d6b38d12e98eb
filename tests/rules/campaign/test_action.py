from rules.campaign import token


def test_a_token_is_short_and_plain_and_the_same_after_a_restart():
    assert token("123456789") == "cbf43926"  # CRC-32's published check value
    assert token("Zoë's Rest") != token("Zoe's Rest")
