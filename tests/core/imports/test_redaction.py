import pytest

from evidencepack.core.imports.reading import read_results
from evidencepack.core.imports.redaction import redacted
from tests.support.result_files import encoded, inspect_log, lm_eval_log

KEY = "fictional0key0" + "z" * 20
SETTINGS = {"api_key": KEY, "headers": {"Authorization": KEY}, "unheard_of": KEY, "temperature": 0.5}


def promptfoo_log(provider):
    row = {"provider": {"id": provider}, "success": True, "prompt": {"label": KEY}, "vars": {"key": KEY}}
    return {"results": {"results": [row]}, "config": {"providers": [{"id": provider, "config": SETTINGS}]}}


@pytest.mark.parametrize(
    "content",
    [
        lm_eval_log(config={"model_args": f"model=heron,api_key={KEY},token={KEY}", "gen_kwargs": f"x={KEY}"}),
        lm_eval_log(config={"model_args": SETTINGS, "gen_kwargs": SETTINGS}, system_instruction=KEY),
        lm_eval_log(model_name=f"heron api_key={KEY}"),
        lm_eval_log(model_name=f"https://user:{KEY}@models.example/heron?key={KEY}"),
        inspect_log({"model_args": SETTINGS, "task_args": SETTINGS, "model_generate_config": SETTINGS}),
        {
            "config_general": {"model_config": {**SETTINGS, "generation_parameters": SETTINGS}},
            "results": {"a|0": {"em": 1}},
        },
        {
            "model_info": {"id": "heron", "additional_details": SETTINGS},
            "evaluation_results": [{"score_details": {"score": 1}, "generation_config": {"generation_args": SETTINGS}}],
        },
        promptfoo_log("openai:heron"),
        promptfoo_log(f"webhook:https://hooks.example/{KEY}"),
        promptfoo_log(f"exec: ask.sh {KEY}"),
        f"model,benchmark,value,configuration,source\nheron,Quiz,1,Bearer {KEY},https://a.example/?sig={KEY}\n",
        f"model,benchmark,value,configuration\nheron,Quiz,1,{'x ' * 2490} sk-{KEY}\n",
    ],
)
def test_no_key_reaches_any_field(content):
    reading = read_results({"upload": encoded(content)})
    assert "fictional0key" not in repr(reading)


@pytest.mark.parametrize(
    "text",
    [
        "max_tokens=100000000",
        "meta-llama/Llama-3.1-8B-Instruct",
        "task-specific-instructions",
        "xai-org/grok-1",
        "hf_subset",
    ],
)
def test_ordinary_settings_and_names_are_kept(text):
    assert redacted(text) == text
