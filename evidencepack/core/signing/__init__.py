"""Signing a pack, and checking one offline."""

import warnings

# pyHanko triggers this merely by being imported. Packs do not use DSA.
warnings.filterwarnings("ignore", message="DSA is deprecated", module="pyhanko")
