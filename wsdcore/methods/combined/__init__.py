"""The default method."""

from wsdcore.methods.baselines import MostFrequentSense


class Combined(MostFrequentSense):
    description = "Counts and inventory order in one list"
