"""An encoder's files: in a folder, or on the Hugging Face hub and then in its local cache."""

from pathlib import Path
from typing import Any

import huggingface_hub
from tqdm import tqdm

from wsdcore.encoder import EncoderError
from wsdcore.records import Progress, ignore_progress

CONFIG, TOKENIZER, WEIGHTS = FILES = ("config.json", "tokenizer.json", "model.safetensors")


def local_folder(name: str) -> Path | None:
    """Where the encoder's files are, if they are all on this machine. It never uses the network."""
    if (folder := Path(name).expanduser()).is_dir():
        if missing := [file for file in FILES if not (folder / file).is_file()]:
            raise EncoderError(f"The encoder folder {name} has no {' and no '.join(missing)}.")
        return folder
    try:
        paths = [huggingface_hub.try_to_load_from_cache(name, file) for file in FILES]
    except ValueError as error:
        raise EncoderError(f"The encoder {name} is neither a folder nor the name of a model on the hub.") from error
    return Path(str(paths[0])).parent if all(isinstance(path, str) for path in paths) else None


def download_size(name: str) -> int:
    """The bytes that `download` would fetch: 0 if the encoder is already here."""
    if local_folder(name):
        return 0
    try:
        urls = [huggingface_hub.hf_hub_url(name, file) for file in FILES]
        return sum(huggingface_hub.get_hf_file_metadata(url).size or 0 for url in urls)
    except Exception as error:  # the hub's client and its HTTP library share no root
        raise _unreachable(name, error) from error


def download(name: str, progress: Progress = ignore_progress) -> Path:
    """The encoder's folder, after fetching its files if need be."""
    if folder := local_folder(name):
        return folder

    class Reporter(tqdm):  # type: ignore[type-arg]
        def __init__(self, **options: Any) -> None:
            self.done = options.get("initial", 0)
            super().__init__(total=options.get("total"), disable=True)

        def update(self, n: float | None = 1) -> None:
            self.done += n or 0
            progress(min(self.done / (self.total or 1), 1))

    try:
        for file in (CONFIG, TOKENIZER):
            huggingface_hub.hf_hub_download(name, file, tqdm_class=_Silent)
        return Path(huggingface_hub.hf_hub_download(name, WEIGHTS, tqdm_class=Reporter)).parent
    except Exception as error:
        raise _unreachable(name, error) from error


class _Silent(tqdm):  # type: ignore[type-arg]
    def __init__(self, **options: Any) -> None:
        super().__init__(disable=True)


def _unreachable(name: str, error: Exception) -> EncoderError:
    cause = str(error).strip().partition("\n")[0] or type(error).__name__
    return EncoderError(f"The encoder {name} could not be downloaded (it needs {', '.join(FILES)}): {cause}")
