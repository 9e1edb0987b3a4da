"""The mathematics, against answers that are known independently."""

import numpy as np
import pytest
from scipy.sparse import random_array
from sklearn.kernel_ridge import KernelRidge
from sklearn.metrics import roc_auc_score
from sklearn.preprocessing import normalize

from authorship.hands import ADA, BO, ada_code, ada_manner, bo_code, bo_manner
from penmark.authorship import backtest, network, scoring
from penmark.authorship.kernel import Index
from penmark.authorship.profile import choose, fit, label
from penmark.authorship.reading import Reading
from penmark.authorship.ridge import OFFSET, PENALTY, Ridge
from penmark.authorship.samples import Sample, excerpt
from penmark.authorship.verdicts import Ratios
from penmark.history.people import Person
from penmark.report.people import odds, percent, strength


@pytest.fixture
def vectors():
    return normalize(random_array((300, 900), density=0.03, rng=0, dtype=np.float32, format="csr"))


def test_the_gram_matrix_is_the_plain_product(vectors):
    product = (vectors @ vectors.T).toarray()
    assert Index.of(vectors).gram() == pytest.approx(product, abs=1e-5)
    assert Index.of(vectors).similarities(vectors[:40]) == pytest.approx(product[:40], abs=1e-5)


def test_the_inverse_stays_exact_among_many_samples_that_are_nearly_alike():
    points = normalize(np.random.default_rng(0).random((1400, 12))).astype(np.float32)
    gram, targets = points @ points.T, np.eye(2, dtype=np.float32)[np.arange(1400) % 2]
    exact = np.linalg.solve(gram.astype(float) + OFFSET + PENALTY * np.eye(1400), targets)
    assert Ridge.fit(gram, targets, np.ones(1400, np.float32)).coefficients == pytest.approx(exact, abs=0.02)


def test_a_profile_that_follows_many_commits_stays_the_one_that_is_fitted_afresh():
    def sample(n):
        person, code = (BO, bo_code) if n % 5 == 0 else (Person(f"P{n % 3}", ""), ada_code)
        return Sample(code(n).encode(), 12, person, str(n), f"Change {n % 7}", (f"core/f{n % 9}.py",), is_commit=True)

    samples, weights = list(map(sample, range(440))), network.shipped().features
    followed = fit(samples[:400], weights)
    for end in [*range(401, 441), 439, 440]:  # the last but one is a reset
        followed = fit(samples[end - 400 : end], weights, followed)
    for name, afresh in fit(samples[40:], weights).channels.items():
        ridge = followed.channels[name].ridge
        assert 0 < abs(ridge.inverse - afresh.ridge.inverse).max() < 1e-3  # not 0, or it was never updated
        assert ridge.coefficients == pytest.approx(afresh.ridge.coefficients, abs=1e-3)
        assert (followed.channels[name].index.matrix != afresh.index.matrix).nnz == 0


def test_leaving_samples_out_equals_never_having_seen_them(vectors):
    draw = np.random.default_rng(0)
    gram, targets = Index.of(vectors).gram(), np.eye(3, dtype=np.float32)[draw.integers(3, size=300)]
    weights, dropped = draw.uniform(0.3, 1, 300).astype(np.float32), np.array([3, 140, 299])
    coefficients, errors = Ridge.fit(gram, targets, weights).without(dropped)

    def refit(rows):
        kernel = gram[np.ix_(rows, rows)].astype(float) + OFFSET
        model = KernelRidge(alpha=PENALTY, kernel="precomputed").fit(kernel, targets[rows], weights[rows])
        return model.predict(gram[:, rows] + OFFSET)

    kept = np.delete(np.arange(300), dropped)
    assert (gram + OFFSET) @ coefficients == pytest.approx(refit(kept), abs=1e-3)
    assert (targets - errors)[0] == pytest.approx(refit(kept[1:])[0], abs=1e-3)


def test_the_solve_is_bounded_and_keeps_the_occasional_author():
    rare = Person("Rare", "")
    authors = [rare] * 6 + [Person(f"Busy {n % 9}", "") for n in range(5000)]
    samples = [Sample(lines=20, author=author) for author in authors]
    people, labels = label(samples)
    members, _ = choose(samples, labels, len(people), "code")
    assert len(members) <= 1400
    assert {*range(6), len(samples) - 1} <= set(members.tolist())


def test_an_excerpt_is_bounded_and_comes_from_all_over():
    lines = [b"line %05d" % n for n in range(20_000)]
    kept = excerpt([b"\n".join(lines)]).split(b"\n")
    assert set(kept) <= set(lines)
    assert len(kept) < 700
    assert kept[-1] > b"line 17000"


@pytest.mark.parametrize(
    ("total", "code", "verdict"),
    [
        (3, 0.5, "consistent"),
        (3, 0, "inconclusive"),
        (3, -1, "inconclusive"),
        (-1, -1, "inconclusive"),
        (-3, 0, "inconsistent"),
    ],
)
def test_consistent_needs_the_code(total, code, verdict):
    assert Ratios(total, {"code": code}).verdict == verdict


def test_cllr():
    assert scoring.cllr([0, 0], [0]) == 1
    assert scoring.cllr([np.log10(3)], [np.log10(3)]) == pytest.approx((np.log2(4 / 3) + 2) / 2)


def test_scores_agree_with_scikit_learn():
    draw, people = np.random.default_rng(0), [Person("A", ""), Person("B", "")]
    truth, stated = draw.integers(2, size=60), draw.integers(1, 10, size=60) / 10 + 0.01
    split = backtest.Split([Sample(author=p) for p in people], [Sample(author=people[n]) for n in truth])
    readings = [Reading.of(people, np.array([1 - p, p])) for p in stated]
    scores = scoring.score(backtest.predict(lambda _: readings, [split]))
    assert scores.auc == pytest.approx(roc_auc_score(truth, stated))
    assert scores.top1 == pytest.approx(((stated > 0.5) == truth).mean())


def test_words():
    assert [odds(r) for r in (1.62, -0.4, 0.01, 3)] == ["40 to 1 for", "2.5 to 1 against", "even", "1,000+ to 1 for"]
    assert [strength(r) for r in (0.1, 0.5, -1.5)] == [
        "no evidence either way",
        "weak support",
        "moderate evidence against",
    ]
    assert [percent(p) for p in (0, 0.426, 1)] == ["<1%", "43%", ">99%"]


def test_the_backtest_never_looks_ahead():
    samples = [Sample(lines=12, author=Person("AB"[n % 2], ""), time=n, is_commit=True) for n in range(90)]
    splits = backtest.in_time(samples)
    assert [sample.time for split in splits for sample in split.asked] == list(range(30, 90))
    assert all(split.known[-1].time < split.asked[0].time for split in splits)


def test_evaluate_sets_the_model_beside_the_baseline(repo, penmark):
    for seed in range(12):
        repo.commit({f"a{seed}.py": ada_code(seed) + ada_code(seed + 100)}, ADA, **ada_manner(seed))
        repo.commit({f"b{seed}.py": bo_code(seed) + bo_code(seed + 100)}, BO, **bo_manner(seed))
    found = penmark("evaluate", "--format", "json").json
    top1 = {method["name"]: method["top1"] for method in found["methods"]}
    assert top1 == {"all evidence": 1, "code alone": 1, "most active author": 0.5}
    assert found["cllr"] < 0.3
    assert found["verdicts"]["honest_accused"] == found["verdicts"]["careful_passed"] == 0
    assert "figures rough" in penmark("evaluate").out
