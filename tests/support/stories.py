"""Small adventures that remember one another."""

from rules.campaign.scenes import narration

GATE = """
# The Gate
reward: 9,000
days: 10

## hired
job: start

The guard is bored.

- Bribe him (costs 300) -> bribed
- Pay a fine -> fined
- Force it -> forced
- Think it over

## bribed
pay: 50
job: done
next: tip

"Well. All right," the guard says. ||He is a spy.|| The door opens.

## tip
pay: 20

## fined
pay: -2,000
job: done
remember: The guard thinks well of the crew

The fine comes out of the fee. There is a receipt.

## forced
pay: -400
job: failed

The bell rings.

## bill
after: forced
delay: 1 d
pay: -70
""".lstrip()


def at_gate(game):
    """The crew has taken the job, and has to answer the guard."""
    return game.adventure(GATE).do(narration.play_scene, "The Gate: hired")


def letter(*options, title="The Letter"):
    """An adventure of one scene, which has these options."""
    return "\n".join([f"# {title}", "## letter", *options, "", "A letter comes."])
