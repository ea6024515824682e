"""The real settings, in a data folder that goes away with the process."""

import os
import tempfile

_folder = tempfile.TemporaryDirectory(prefix="evidencepack-test-")
os.environ["EVIDENCEPACK_DATA"] = _folder.name

from evidencepack.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
