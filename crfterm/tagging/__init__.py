"""The parts of a tagger: its model, how that is trained, stored and applied, and how it is explained."""
