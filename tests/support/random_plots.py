"""Seeded adventures of any shape, most of them sound, and what a phone or a slip of the thumb does to a text."""

from string import ascii_lowercase

SITES = ("Secretcave", "Mast")
GOODS = ("Token", "Idol")
TRIGGERS = (
    *("when: landing", "when: landing", "when: orbit", "when: next hour", "when: landing\nworld: anywhere"),
    *("at: Secretcave", "at: Mast", "at: 0Nx0E\nwithin_km: 500", "at: Mast\nthen: stop", "day: 4"),
    *("delay: 2 h", "delay: 3 d", "delay: 0", "when: late", "when: orbit\nworld: Yonder"),
)
EFFECTS = (
    *("pay: 300", "pay: -20k", "give: Token", "give: Idol\nsize: 60", "take: Token", "take: Idol", "wound: 2"),
    *("reveal: Secretcave", "to: Secretcave", "to: Mast", "to: Yonder", "goal: Get on", "hours: 30", "damage: 40"),
    *("job: done", "job: failed", "job: start", "loot: Box", "creatures: Hot Fungus", "then: wait"),
)
TERMS = (
    *("", "", " (costs 900)", " (needs Token)", " (2D 8+)", " (Pilot 8+)", " (costs 5, Stealth 40)"),
    " (Gun Combat (slug) DC 8)",
)
REWARD = 7777
JUNK = (
    *("", " ", "#", "## ", "# ", "- ", "->", "→", ", else ", ":", "(", ")", "{", "}", "{Here}", "\n", "\n\n", "\r"),
    *("\x00", "\ud800", "\u202e", "😀", "\u0301", "ß", "İ", "٣", "²", "9" * 30, "-1", "1e999", "nan", "0", "0-0", "*"),
    *("\\", "`", "```", "---", "> ", "1. ", "\t", "Site: ", "World: ", " on ", "none", "ship", "here", "x" * 700),
    *("@everyone", "<@1>", "[a](b)", "||", "\ue000", "+", "%", "D", "costs ", "needs ", "offer: port\n", "km: 5\n"),
)


def mark(title, number):
    """The word by which a scene's prose and choices can be told from any other's."""
    return f"{title}{ascii_lowercase[number]}x"


def _choices(random, title, number, names):
    lines = []
    count = random.randint(1, 4)
    for each in range(count):
        is_last = each == count - 1
        terms = random.choice(("", " (2D 8+)") if is_last else TERMS)
        targets = names[number + 1 :] if is_last and random.random() < 0.95 else names
        arrow = f" -> {random.choice(targets)}" if targets and (each == 0 or random.random() < 0.7) else ""
        otherwise = f", else {random.choice(targets)}" if arrow and "8+" in terms and random.random() < 0.7 else ""
        lines.append(f"- {mark(title, number)} {each}{terms}{arrow}{otherwise}")
    return lines if "->" in lines[0] else []


def _scene(random, title, number, names):
    options = [random.choice(TRIGGERS[:5] if number == 0 else TRIGGERS)] if number == 0 or random.random() < 0.6 else []
    options += {1: ["job: start"], len(names) - 1: ["job: done"]}.get(number, [])
    options += random.sample(EFFECTS, random.randint(0, 3))
    for condition, share, among in (("after", 0.5, names[:number]), ("unless", 0.15, names), ("carrying", 0.1, GOODS)):
        if number and random.random() < share:
            options.append(f"{condition}: {random.choice(among)}")
    choices = _choices(random, title, number, names) if random.random() < 0.6 else []
    options += ["vote: yes"] if choices and random.random() < 0.3 else []
    once_each = {line.partition(":")[0]: line for line in reversed("\n".join(options).splitlines())}
    return "\n".join(
        [f"## {names[number]}", *once_each.values(), "", f"{mark(title, number)} at {{Here}}.", "", *choices]
    )


def random_adventure(random, title):
    """A text whose scenes have names that `promises` takes for secrets."""
    names = [f"Secret{mark(title.lower(), number)}" for number in range(random.randint(3, 9))]
    return "\n\n".join([
        f"# {title}\nreward: {REWARD}\ndays: {random.choice([0.2, 3, 40])}",
        "## World: Yonder\nhexes: 1-2",
        "## Site: Secretcave\nkm: 2-40\nhidden: yes",
        "## Site: Mast\nat: 0.03Nx0E",
        *(_scene(random, title, number, names) for number in range(len(names))),
    ])  # fmt: skip


def mangled(random, text):
    """The text with a few pieces cut out, repeated or put in."""
    for _ in range(random.randint(1, 6)):
        start = random.randrange(len(text) + 1)
        if random.random() < 0.5:  # where an option's value begins
            start = text.find(": ", start) + 2
        end = random.choice([start, start + 1, start + random.randrange(40), max(start, text.find("\n", start))])
        elsewhere = random.randrange(len(text) + 1)
        text = text[:start] + random.choice([*JUNK, text[elsewhere : elsewhere + 60]]) + text[end:]
    return text
