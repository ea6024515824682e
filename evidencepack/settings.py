"""Settings for both deployments. With no environment variables, everything lives in the data folder."""

from pathlib import Path

import environ

from evidencepack.installation import data_folder, secret

env = environ.Env()

DATA_DIR = data_folder()
# A wheel carries templates and static files inside the package; a checkout has them beside it.
_PACKAGE = Path(__file__).resolve().parent
ASSETS_DIR = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

SECRET_KEY = secret("django")
DEBUG = False

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.staticfiles",
]

DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "evidencepack.sqlite3"}}

TEMPLATES = [{"BACKEND": "django.template.backends.django.DjangoTemplates", "DIRS": [ASSETS_DIR / "templates"]}]
STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
