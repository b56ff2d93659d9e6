package boolfn

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// The binary operators are listed from the loosest to the tightest.
type tokenKind int

const (
	iff tokenKind = iota
	implies
	or
	xor
	and
	not
	opening
	closing
	zero
	one
	variable
	unknown
	end
)

func kindOf(text string) tokenKind {
	switch strings.ToLower(text) {
	case "<->", "<=>", "↔", "⇔", "iff":
		return iff
	case "->", "=>", "→", "⇒", "implies":
		return implies
	case "|", "||", "or", "+", "∨":
		return or
	case "^", "xor", "⊕", "⊻":
		return xor
	case "&", "&&", "and", "*", "∧", "·":
		return and
	case "!", "~", "not", "¬":
		return not
	case "(":
		return opening
	case ")":
		return closing
	case "0", "false":
		return zero
	case "1", "true":
		return one
	}
	if len(text) > 1 && (text[0] == 'x' || text[0] == 'X') && strings.Trim(text[1:], "0123456789") == "" {
		return variable
	}
	return unknown
}

func isOperator(r rune) bool { return r == '>' || kindOf(string(r)) <= closing }

type token struct {
	kind   tokenKind
	text   string
	offset int
}

// number is that of a variable, and 0 if it is absurdly large.
func (t token) number() int {
	n, err := strconv.Atoi(t.text[1:])
	if err != nil {
		return 0
	}
	return n
}

func tokenize(text string) []token {
	var tokens []token
	for at := 0; at < len(text); {
		r, size := utf8.DecodeRuneInString(text[at:])
		rest := text[at:]
		switch {
		case unicode.IsSpace(r):
			at += size
			continue
		case strings.HasPrefix(rest, "<->") || strings.HasPrefix(rest, "<=>"):
			size = 3
		case len(rest) >= 2 && slices.Contains([]string{"&&", "||", "->", "=>"}, rest[:2]):
			size = 2
		case unicode.IsLetter(r) || unicode.IsDigit(r):
			size = len(rest) - len(strings.TrimLeftFunc(strings.TrimLeftFunc(rest, unicode.IsLetter), unicode.IsDigit))
		}
		tokens = append(tokens, token{kindOf(rest[:size]), rest[:size], at})
		at += size
	}
	return append(tokens, token{end, "", len(text)})
}

// A parser evaluates a formula on all inputs at once, by recursive descent.
type parser struct {
	text    string
	tokens  []token
	inputs  int
	allowed int // the highest variable, for messages
}

func parseFormula(text string, inputs int) (Table, error) {
	p := parser{text: text, tokens: tokenize(text), inputs: inputs, allowed: cmp.Or(inputs, MaxInputs)}
	if inputs == 0 {
		p.inputs = usualInputs
		for _, t := range p.tokens {
			if t.kind == variable {
				p.inputs = max(p.inputs, min(t.number(), MaxInputs))
			}
		}
	}
	if first := p.tokens[0]; first.kind == unknown && first.text != "x" {
		return Table{}, p.unexpected(first, fmt.Sprintf("0s and 1s, a formula in %s, or a name (%s)", p.variables(), nameList))
	}
	words, err := p.chain(iff, 0)
	if err != nil {
		return Table{}, err
	}
	if t := p.next(); t.kind != end {
		return Table{}, p.unexpected(t, "an operator (and, or, xor, ->, <->) or the end")
	}
	return FromWords(words, 1<<p.inputs), nil
}

func (p *parser) next() token {
	t := p.tokens[0]
	if t.kind != end {
		p.tokens = p.tokens[1:]
	}
	return t
}

func (p *parser) unexpected(t token, expected string) error {
	return syntaxError(p.text, t.offset, expected, t.text)
}

func (p *parser) variables() string {
	if p.allowed == 1 {
		return "x1"
	}
	return fmt.Sprintf("x1 to x%d", p.allowed)
}

// chain reads operands joined by the operator, and by tighter ones.
func (p *parser) chain(operator tokenKind, depth int) ([]uint64, error) {
	if operator == not {
		return p.operand(depth)
	}
	left, err := p.chain(operator+1, depth)
	for err == nil && p.tokens[0].kind == operator {
		p.next()
		var right []uint64
		right, err = p.chain(operator+1, depth)
		// Implication groups to the right, and a -> (b -> c) is (a & b) -> c.
		premise := p.tokens[0].kind == implies
		for i, w := range right {
			switch operator {
			case iff:
				left[i] ^= ^w
			case implies:
				if premise {
					left[i] &= w
				} else {
					left[i] = ^left[i] | w
				}
			case or:
				left[i] |= w
			case xor:
				left[i] ^= w
			default:
				left[i] &= w
			}
		}
	}
	if err != nil {
		return nil, err
	}
	return left, nil
}

func (p *parser) operand(depth int) ([]uint64, error) {
	var flip uint64
	t := p.next()
	for ; t.kind == not; t = p.next() {
		flip = ^flip
	}
	words := make([]uint64, WordsFor(1<<p.inputs))
	switch t.kind {
	case zero:
	case one:
		flip = ^flip
	case variable:
		n := t.number()
		if n < 1 || n > p.inputs {
			return nil, p.unexpected(t, "a variable "+p.variables())
		}
		for w := range words {
			words[w] = VariableWord(n-1, w)
		}
	case opening:
		if depth == MaxNesting {
			return nil, p.unexpected(t, fmt.Sprintf("no more nesting, as the limit is %d parentheses deep", MaxNesting))
		}
		var err error
		if words, err = p.chain(iff, depth+1); err != nil {
			return nil, err
		}
		if t := p.next(); t.kind != closing {
			return nil, p.unexpected(t, `an operator (and, or, xor, ->, <->) or ")"`)
		}
	default:
		return nil, p.unexpected(t, fmt.Sprintf(`a variable %s, 0, 1, "not" or "("`, p.variables()))
	}
	for w := range words {
		words[w] ^= flip
	}
	return words, nil
}
