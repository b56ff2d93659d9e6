package tour

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Term is a word of the field, with the one meaning that it has all over the page.
type Term struct {
	// Spellings are in lower case, the longest first. An s may follow.
	Spellings []string
	Meaning   string
	// Everyday terms are so common that only the tour marks them.
	Everyday bool
}

func term(meaning string, spellings ...string) Term {
	return Term{Spellings: spellings, Meaning: meaning}
}

func everyday(meaning string, spellings ...string) Term { return Term{spellings, meaning, true} }

// Glossary lists the terms. One that contains another comes before it.
var Glossary = []Term{
	everyday("A network fits some examples if it gives the right answer on every one of them.", "fitting", "fitted", "fit"),
	everyday("All of a network's answers: one for each possible input.", "function"),
	term("To give right answers on examples that were not used for training.", "generalization", "generalize"),
	term("A learner that stores one answer for each input, and so favours no function over another.", "lookup table"),
	term("A function written out as its answer, 0 or 1, on each input in turn.", "truth table"),
	term("All the ways to set a network's weights and offsets.", "parameter space"),
	term("A network whose weights are picked by chance, with no training.", "random network"),
	term("A function's place in order of frequency: 1 for the most common, 2 for the next, and so on.", "rank"),
	term("The rule that the thing in place r comes up about 1/r times as often as the first.", "zipf's law", "zipf's line"),
	term("Lempel-Ziv: a way to compress, which cuts a string into phrases that it has not had before.", "lempel-ziv", "lz"),
	term("About how many bits it takes to describe a function's list of answers. Coin flips take the most.", "complexity"),
	term("The preference of networks for simple functions. Unbiased means that every function is equally likely.", "simplicity bias", "unbiased", "biased", "bias"),
	term("The number that a unit adds to its weighted inputs. Elsewhere it is often called the unit's bias.", "offset"),
	term("An input with its right answer, from which a learner learns. All of them make the training set.", "training example", "training set", "training input"),
	term("Not among the training examples.", "unseen"),
	term("The limit of ever wider layers, in which probabilities can be calculated and need no drawing.", "infinitely wide", "infinite width"),
	term("The share of new examples that a random network which fits the training set gets wrong, on average.", "true error"),
	term("The theorem that turns the chance of fitting the training set into a bound on the true error.", "pac-bayes"),
	term("A limit that a quantity stays under. The one on the true error fails for only one training set in about a thousand.", "bound"),
	term("A method of training, such as gradient descent or Adam.", "optimizer"),
	term("So sensitive that inputs which are nearly the same get unrelated answers.", "chaotic", "chaos"),
	term("The chance that a random network fits the training set. Its natural logarithm is ln P(U).", "ln p(u)", "p(u)"),
	term("How likely each function is before any example is seen. Here it comes from picking the weights at random.", "prior"),
	term("How likely each function is among the random networks that fit the training set.", "posterior"),
	term("What a random network becomes at infinite width: its outputs are jointly normal.", "gaussian process", "gp"),
	term("How alike a random network's outputs are on each pair of inputs.", "kernel"),
	term("Expectation propagation: a fast approximation to the chance of fitting the training set.", "expectation propagation", "ep"),
	term("The rule that turns a network's output into the chance of each label.", "likelihood"),
	term("The number of training examples.", "m"),
	term("The spread, or standard deviation, of the random weights.", "σw"),
	term("The spread, or standard deviation, of the random offsets.", "σb"),
	term("The number of inputs that a unit has.", "fan-in"),
	term("One pass of training through all the examples.", "epoch"),
	term("The function that is to be learned or looked for.", "target"),
	term("The function that is 1 when an odd number of inputs are on.", "parity"),
	term("The chance that an example's answer is replaced by a coin flip.", "corruption"),
	term("The share of inputs whose answer changes under a small change of the input.", "critical sample ratio", "csr"),
	term("How evenly a function's answers are split between 0 and 1: 0 if all are the same, and 1 at half and half.", "entropy"),
}

// A Piece is a stretch of text. It is a term if Term is not nil, and New if stars mark it as introduced here.
type Piece struct {
	Text string
	Term *Term
	New  bool
}

// Cut finds the terms in a text.
func Cut(text string) (pieces []Piece) {
	plain := 0 // where the text since the last term begins
	for at := 0; at < len(text); {
		before, _ := utf8.DecodeLastRuneInString(text[:at])
		found, end := termAt(text, at)
		if found == nil || inWord(before) {
			_, size := utf8.DecodeRuneInString(text[at:])
			at += size
			continue
		}
		stars := 0
		if before == '*' && strings.HasPrefix(text[end:], "*") {
			stars = 1
		}
		pieces = append(pieces, Piece{Text: text[plain : at-stars]}, Piece{text[at:end], found, stars == 1})
		at, plain = end+stars, end+stars
	}
	return append(pieces, Piece{Text: text[plain:]})
}

func inWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '-' || r == '_' }

func termAt(text string, at int) (*Term, int) {
	for i := range Glossary {
		for _, spelling := range Glossary[i].Spellings {
			end := at + len(spelling)
			if end > len(text) || text[at]|0x20 != spelling[0]|0x20 || !strings.EqualFold(text[at:end], spelling) {
				continue
			}
			if len(spelling) > 2 && strings.HasPrefix(text[end:], "s") {
				end++
			}
			if after, _ := utf8.DecodeRuneInString(text[end:]); !inWord(after) && after != '=' {
				return &Glossary[i], end
			}
		}
	}
	return nil, 0
}
