"""The web page of `creek compare --report`: one file, with no script and nothing to fetch."""

from pathlib import Path

import jinja2

from pybridge.control.model import Model
from pybridge.optimiser import wording
from pybridge.optimiser.charts import map_chart, strategy_chart
from pybridge.optimiser.comparing import Comparison
from pybridge.optimiser.optimising import Clause


def render_page(
    program: Path, queries: Path, result: Comparison, clauses: list[Clause], models: list[Path]
) -> str:
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {"count": "{:,}".format, "duration": wording.duration}
    loaded = [Model.load(path) for path in models]
    rewritten = [one for one in clauses if any(case.kept for case in one.cases)]
    return templates.get_template("page.html").render(
        program=program,
        queries=queries,
        result=result,
        chart=strategy_chart(result),
        learned=next(name for name in result.networks if name.startswith(loaded[0].default)),
        rewritten=rewritten,
        unchanged=[one for one in clauses if one not in rewritten],
        maps=[chart for pair in zip(models, loaded, strict=True) for chart in _maps(*pair)],
        wording=wording,
    )


def _maps(path: Path, model: Model) -> list[dict[str, str]]:
    return [
        {"model": path.name, "kind": kind, "chart": map_chart(picture)}
        for selector in model.selectors.values()
        for kind in selector.trained
        if (picture := selector.picture(kind))
    ]
