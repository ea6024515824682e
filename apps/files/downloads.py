import io

from django.http import FileResponse

from apps.files.models import Attachment


def download(file: Attachment) -> FileResponse:
    """Always saved, never opened in the page, so that an uploaded file cannot run as part of the site."""
    return FileResponse(
        io.BytesIO(file.content), as_attachment=True, filename=file.name, content_type="application/octet-stream"
    )
