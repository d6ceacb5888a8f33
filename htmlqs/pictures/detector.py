"""Objects in pictures, by DETR (Carion et al., 2020), trained on COCO's eighty kinds of thing."""

import math
import os
from functools import cache
from typing import Any

from htmlqs.errors import HtmlqsError
from htmlqs.extras import needs_extra
from htmlqs.pictures.boxes import Box

MODEL = "facebook/detr-resnet-50"
_FILES = ("config.json", "model.safetensors")
_LEAST_SCORE = 0.9
# The size and the colour levels that it was trained on.
_SHORT_SIDE, _LONG_SIDE, _LEAST_SIDE = 800, 1333, 32
_MOST_ZOOM = 2.0
_MEAN, _DEVIATION = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)
#: The published weights name the backbone's layers as timm does. With transformers' names for the
#: same layers, neither timm nor torchvision has to be installed.
_BACKBONE = {
    r"model\.conv1\.": "model.embedder.embedder.convolution.",
    r"model\.bn1\.": "model.embedder.embedder.normalization.",
    **{
        rf"model\.layer{s + 1}\.(\d+)\.{old}\.": rf"model.encoder.stages.{s}.layers.\1.{new}."
        for s in range(4)
        for old, new in [
            *((f"conv{n + 1}", f"layer.{n}.convolution") for n in range(3)),
            *((f"bn{n + 1}", f"layer.{n}.normalization") for n in range(3)),
            (r"downsample\.0", "shortcut.convolution"),
            (r"downsample\.1", "shortcut.normalization"),
        ]
    },
}


def chosen_folder() -> str | None:
    """A folder with the model's files, for a machine that is not to download them."""
    return os.environ.get("HTMLQS_DETECTOR") or None


def _folder(offline: bool) -> str:
    """The model's files. The hub is asked only if they are not here."""
    if folder := chosen_folder():
        if not all(os.path.isfile(os.path.join(folder, name)) for name in _FILES):
            raise HtmlqsError(f"HTMLQS_DETECTOR must be a folder with {' and '.join(_FILES)}")
        return folder
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    paths = [try_to_load_from_cache(MODEL, name) for name in _FILES]
    advice = f"or set HTMLQS_DETECTOR to a folder with its {' and '.join(_FILES)}"
    if not all(isinstance(path, str) for path in paths):
        if offline:
            raise HtmlqsError(
                f"{MODEL} is not downloaded yet; run once without --offline, {advice}"
            )
        try:
            paths = [hf_hub_download(MODEL, name, token=False) for name in _FILES]
        except Exception as error:
            cause = type(error).__name__
            raise HtmlqsError(f"cannot download {MODEL} ({cause}); try again, {advice}") from None
    return os.path.dirname(str(paths[0]))


@cache
def _model(offline: bool) -> Any:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    with needs_extra("objects"):
        from transformers import DetrConfig, DetrForObjectDetection, ResNetConfig
        from transformers.utils import logging

    logging.set_verbosity_error()
    logging.disable_progress_bar()
    folder = _folder(offline)
    try:
        settings, _ = DetrConfig.get_config_dict(folder, local_files_only=True)
        backbone = ResNetConfig(out_features=["stage4"])
        model, report = DetrForObjectDetection.from_pretrained(
            folder,
            config=DetrConfig.from_dict(settings | {"backbone_config": backbone}),
            key_mapping=_BACKBONE,
            local_files_only=True,
            use_safetensors=True,
            output_loading_info=True,
        )
    except Exception as error:
        raise HtmlqsError(f"cannot load the detector in {folder}: {error}") from None
    if report["missing_keys"]:
        raise HtmlqsError(f"the weights in {folder} are not those of {MODEL}")
    return model.eval()


def detect(body: bytes, region: Box | None, offline: bool) -> list[tuple[str, float, Box]]:
    """The label, score and box of each object that it is sure of, the surest first."""
    with needs_extra("objects"):
        import torch

    from htmlqs.pictures.decode import pixels

    image = pixels(body, region)
    model = _model(offline)
    zoom = min(_SHORT_SIDE / min(image.size), _LONG_SIDE / max(image.size), _MOST_ZOOM)
    width, height = (max(_LEAST_SIDE, round(side * zoom)) for side in image.size)
    levels = bytearray(image.resize((width, height), 2).tobytes())  # 2 is Pillow's bilinear filter.
    planes = torch.frombuffer(levels, dtype=torch.uint8).view(1, height, width, 3) / 255
    planes = (planes - torch.tensor(_MEAN)) / torch.tensor(_DEVIATION)
    with torch.inference_mode():
        output = model(pixel_values=planes.permute(0, 3, 1, 2))
    scores, kinds = output.logits[0].softmax(-1)[:, :-1].max(-1)  # The last kind is "nothing".
    guesses = zip(scores.tolist(), kinds.tolist(), output.pred_boxes[0].tolist(), strict=True)
    return [
        (model.config.id2label[kind], round(score, 3), _box(box, image.size, region))
        for score, kind, box in sorted(guesses, reverse=True)
        if score >= _LEAST_SCORE
    ]


def _box(shares: list[float], size: tuple[int, int], region: Box | None) -> Box:
    """A box in the whole picture, from a middle and a size as shares of the part looked at."""
    x, y, across, down = shares
    left, top = region[:2] if region else (0, 0)
    return Box(
        left + math.floor(max(0, x - across / 2) * size[0]),
        top + math.floor(max(0, y - down / 2) * size[1]),
        left + math.ceil(min(1, x + across / 2) * size[0]),
        top + math.ceil(min(1, y + down / 2) * size[1]),
    )
