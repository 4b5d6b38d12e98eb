from rules.core import Score, Skill


def test_a_skills_label_is_its_name_in_title_case_with_swn_in_capitals():
    assert Skill("swn_navigation", int, "").label == "SWN Navigation"


def test_a_score_shows_wounds_apart_from_the_skill_and_only_if_there_are_any():
    assert (Score(30, -10).total, str(Score(30, -10))) == (20, "+ 30 − 10 wounds")
    assert (Score(-2).total, str(Score(-2))) == (-2, "− 2")
