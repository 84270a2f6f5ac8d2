"""What a sign can be. docs/sign-labels.md defines each name."""

PRESENT, PAST, DENIED, OTHER, FIGURATIVE = STATUSES = (
    "present",
    "past",
    "denied",
    "other",
    "figurative",
)

CONCEPTS = {
    "suicide": "Suicide",
    "self-harm": "Self-harm",
    "abuse": "Abuse",
    "physical-signs": "Physical danger",
    "harm-to-others": "Harm to others",
    "voices": "Voices or visions",
    "restriction": "Restricting food",
    "bingeing": "Bingeing",
    "purging": "Purging",
    "driven-exercise": "Driven exercise",
    "body-image": "Body image",
    "hopelessness": "Hopelessness",
    "isolation": "Isolation",
    "substance-use": "Drink or drugs",
    "sleep": "Loss of sleep",
    "protective": "Protective",
}
"""The shipped reader's concepts, in the order in which to show them, and their titles."""

SUICIDE = "suicide"
THOUGHTS, PLAN, PREPARATION, ATTEMPT = DETAILS = ("thoughts", "plan", "preparation", "attempt")
"""What a suicide sign speaks of, the gravest last. They describe words, and are no risk level."""
GRAVITY: dict[str | None, int] = {detail: place for place, detail in enumerate(DETAILS)}
"""Wherever signs or posts are ordered, the higher comes first. Any other sign counts as 0."""

READ_FIRST = (SUICIDE, "self-harm", "abuse", "physical-signs", "harm-to-others")
"""A firm, present sign of one of these is read before anything else."""
PROTECTIVE = "protective"


def title(concept: str) -> str:
    """A team's own concept goes by its name."""
    return CONCEPTS.get(concept) or concept.replace("-", " ").capitalize()
