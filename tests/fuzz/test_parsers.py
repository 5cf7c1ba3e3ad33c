import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.fuzz.mutation import TOKENS, mutants
from tests.fuzz.parsers import PARSERS

each_parser = pytest.mark.parametrize("name", PARSERS)
noise = st.lists(st.sampled_from(TOKENS) | st.binary(max_size=8) | st.text(max_size=8).map(str.encode)).map(b"".join)


@each_parser
def test_damaged_samples_are_read_or_refused(name):
    parser = PARSERS[name]
    verdicts = {parser.accepts(data) for data in mutants(parser.samples(), seed=0, count=120)}
    # Some must get past the first check. A mail is refused only past a limit.
    assert verdicts == ({True} if name == "reply" else {True, False})


@each_parser
def test_noise_alone_or_within_a_sample_is_read_or_refused(name):
    parser = PARSERS[name]

    @settings(max_examples=25, derandomize=True, deadline=None, database=None)
    @given(st.sampled_from([b"", *parser.samples()[:4]]), st.floats(0, 1), noise)
    def read(sample, share, inserted):
        cut = int(len(sample) * share)
        parser.accepts(sample[:cut] + inserted + sample[cut:])

    read()
