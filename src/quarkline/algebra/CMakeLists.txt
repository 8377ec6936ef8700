# This layer is headers only.
