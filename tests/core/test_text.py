import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wsdcore.keys import is_word, lookup_key
from wsdcore.records import Token
from wsdcore.text import align_tokens, join_tokens, split_sentences, tokenize


@pytest.mark.parametrize(
    ("text", "forms"),
    [
        ("हिन्दी किताबें पढ़ीं।", "हिन्दी किताबें पढ़ीं ।"),
        ("क्\u200dष और क्\u200cष, धीरे-धीरे", "क्\u200dष और क्\u200cष , धीरे-धीरे"),
        ("अवन्\u200d।", "अवन्\u200d ।"),
        ("یہ کتاب، ہے۔", "یہ کتاب ، ہے ۔"),
        ("می\u200cخواهم؟ كَتَبَ", "می\u200cخواهم ؟ كَتَبَ"),
        ("«По-добре», т.е. за́мок", "« По-добре » , т.е. за́мок"),
        ("It's 1,000.50 (at 12:30)...", "It's 1,000.50 ( at 12:30 ) ..."),
        ("see https://example.org/a?b=1, or a@example.org.", "see https://example.org/a?b=1 , or a@example.org ."),
        ("hi👨\u200d👩\u200d👧🇮🇳👍🏽!", "hi 👨\u200d👩\u200d👧 🇮🇳 👍🏽 !"),
        ("我爱NLP。", "我 爱 NLP 。"),
    ],
)
def test_tokens(text, forms):
    assert [token.form for token in tokenize(text)] == forms.split(" ")


@pytest.mark.parametrize(
    "sentences",
    [
        ["राम आया।", "डॉ. शर्मा गए॥ १ ॥", "क्यों?"],
        ["राम आया |", "वह गया |"],
        ["डॉ. आंबेडकर आले.", "ते गेले."],
        ["یہ کتاب ہے۔", "کیا؟", "ہاں۔"],
        ["Той дойде през 1990 г. с влак.", "После замина."],
        ['"Why?" asked Dr. J. Smith.', 'She said "No."', '"Go!"', "(Really.)", "Yes?!"],
        ["1. Open notes.txt now.", "It costs 3.50."],
        ["all in small letters.", "so it goes."],
    ],
)
def test_sentences(sentences):
    assert [join_tokens(tokens) for tokens in split_sentences(" ".join(sentences))] == sentences


def test_a_danda_ends_a_sentence_with_no_space_after_it():
    assert [join_tokens(tokens) for tokens in split_sentences("वह आया।वह गया।")] == ["वह आया।", "वह गया।"]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text(st.characters(exclude_categories=["Cs"]) | st.sampled_from(" .।a1-'\u200d\u200b\u093f\n\x1c")))
def test_no_character_is_lost(text):
    tokens = [token for sentence in split_sentences(text) for token in sentence]
    assert "".join(token.form + token.space_after for token in tokens).strip() == text.strip()
    assert all(token.form.strip() for token in tokens)


def test_tokens_take_their_spaces_from_a_text_that_they_spell():
    tokens = [Token("a"), Token(","), Token("b")]
    assert join_tokens(align_tokens(tokens, "a,  b")) == "a,  b"
    assert align_tokens(tokens, "a; b") == tokens


def test_keys_join_spellings_but_keep_marks():
    assert lookup_key("\u095bरा") == lookup_key("ज\u093cरा")
    assert lookup_key("Take_Place") == lookup_key("take  place")
    assert lookup_key("कर्म") != lookup_key("करम")
    assert [is_word(form) for form in ["सोना", "१२", "।", "😊"]] == [True, True, False, False]
