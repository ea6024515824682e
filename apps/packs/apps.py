from django.apps import AppConfig
from django.urls import register_converter

from evidencepack.core.placement import Section


class SectionConverter:
    """Lets the pages' and the API's addresses take `<section:name>`."""

    regex = "[a-z]+"

    def to_python(self, value: str) -> Section:
        return Section(value)

    def to_url(self, value: str) -> str:
        return str(value)


class PacksConfig(AppConfig):
    name = "apps.packs"

    def ready(self) -> None:
        register_converter(SectionConverter, "section")
