"""Invented, model-written posts to try."""

EXAMPLES = {
    "Rent": (
        "My hours were cut last month, and now I am two weeks behind on rent. The landlord says "
        "he will file for eviction on Friday unless I pay the full amount. I have sold what I "
        "could and asked everyone I know. I lie awake every night with my heart pounding, and I "
        "feel like such a failure. I don't know what to do anymore, and I am so scared."
    ),
    "A partner": (
        "We have been together for four years. Lately my boyfriend goes through my phone and "
        "starts a fight whenever I see my friends. Last night he shouted at me for an hour, and "
        "then he acted as if nothing had happened. I have tried talking to him about it. I feel "
        "sick all the time, and I can't stop crying. I am exhausted and I don't know how much "
        "more of this I can take."
    ),
    "Work": (
        "Two people left our team in March and nobody was hired. My manager keeps adding "
        "deadlines, and I am terrified that I will be fired if I say no. I answer emails until "
        "midnight most days. On Sunday evenings my chest gets tight and my hands start shaking. "
        "I used to enjoy this job. Now I just feel trapped and completely overwhelmed."
    ),
    "A calm day": (
        "We finally repainted the kitchen this weekend. My sister brought lunch, and the kids "
        "helped with the lower cupboards. It took longer than we planned, but the colour looks "
        "lovely in the morning light. Next month we might try the hallway."
    ),
}
