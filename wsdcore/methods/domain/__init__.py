"""The methods of Kulkarni et al. 2010, which read a domain through the inventory's relations."""
