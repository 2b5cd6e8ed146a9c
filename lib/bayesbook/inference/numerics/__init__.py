"""Numerical methods, for where no formula gives the answer. They know nothing of priors."""
