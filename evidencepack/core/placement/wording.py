"""Word lists that several rules share, as pieces of patterns for lower-case text."""


def any_of(words: str) -> str:
    """A pattern for any one of these whole words. Each may be a pattern itself, with _ for a space or hyphen."""
    return r"(?:\b(?:" + "|".join(word.replace("_", "[ -]") for word in words.split()) + r")\b)"


LINKING_WORD = any_of(
    """a about according across after again against ahead alone also although among an and anywhere are as at be because
    before behind between both but by can compared could despite did do does during even ever for from had has have he
    here however if in instead is it its last may must nor not now of on once only or out over overall per respectively
    she should since so still than that the their then there these they this though through to today too under unless
    unlike until using versus vs was we were when where whereas which while who will with within without would yet"""
)
HEDGE = (
    any_of(
        """about above almost an? approx approximately around at_least at_most barely below c ca circa close_to exactly
        fully impressive just least less_than merely more_than near nearly only over remarkable roughly some strong
        under up_to well"""
    )
    + r"\.?"
)
HEDGES = rf"(?:{HEDGE} ){{0,3}}[~≈<>≥≤+-]? ?"
METRIC = any_of(
    r"""accuracy accurate average correct correctly elo em error_rate exact_match f1 figures? marks? ndcg(?:@\d+)?
    pass@\d+ pass_rate performance ratings? recall precision results? right scores? success_rate throughput win_rate"""
)
SCORING_VERB = any_of(
    """achiev(?:e|es|ed|ing) attain(?:s|ed|ing)? averag(?:es|ed|ing) boast(?:s|ed|ing)? clear(?:s|ed) earn(?:s|ed)
    gets? getting got hits? hitting manag(?:es|ed|ing) obtain(?:s|ed|ing)? post(?:s|ed|ing) rated
    reach(?:es|ed|ing)? record(?:s|ed) scor(?:e|es|ed|ing)"""
)
BENCHMARK_NOUN = any_of("benchmarks? leader_?boards? league_tables?")
TEST_ITEM = any_of("answers? cases? examples? exercises? issues? items? problems? prompts? queries questions? tasks?")
MONTH = any_of(
    """jan(?:uary)? feb(?:ruary)? mar(?:ch)? apr(?:il)? may june? july? aug(?:ust)? sept?(?:ember)? oct(?:ober)?
    nov(?:ember)? dec(?:ember)?"""
)
# A noun phrase has ended when no word follows, or only one that cannot continue it.
PHRASE_ENDS = rf"(?![\w-]|[ ](?!{LINKING_WORD})[a-z])"
