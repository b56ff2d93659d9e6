package settings

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"simbias/core/invalid"
)

// Limits on a link.
const (
	MaxLinkLength = 1 << 19
	maxPairs      = 256
)

// A Pair is a key with a value that has not been checked.
type Pair struct{ Key, Value string }

// A Query is the settings that a link or a command line gives, in order.
type Query []Pair

// ParseQuery reads key=value&key=value. A plus sign stays one, since formulas
// and numbers use it, and so does a percent sign that starts no escape.
func ParseQuery(text string) (Query, error) {
	if len(text) > MaxLinkLength || strings.Count(text, "&") >= maxPairs {
		return nil, invalid.Errorf("link", "too long; the limit is %d characters and %d keys", MaxLinkLength, maxPairs)
	}
	var q Query
	for part := range strings.SplitSeq(text, "&") {
		key, value, hasValue := strings.Cut(part, "=")
		switch last := len(q) - 1; {
		case !hasValue && last >= 0 && q[last].Key == "target":
			// People type formulas into links without escaping their ampersands.
			q[last].Value += "&" + unescape(part)
		case part != "":
			q = append(q, Pair{unescape(key), unescape(value)})
		}
	}
	return q, nil
}

// String writes the query as ParseQuery reads it.
func (q Query) String() string {
	parts := make([]string, len(q))
	for i, p := range q {
		parts[i] = escape(p.Key) + "=" + escape(p.Value)
	}
	return strings.Join(parts, "&")
}

// Get returns the last value given for the key, or "".
func (q Query) Get(key string) string {
	for _, p := range slices.Backward(q) {
		if p.Key == key {
			return p.Value
		}
	}
	return ""
}

// Set returns a copy of the query in which the key has the value.
func (q Query) Set(key, value string) Query {
	at := slices.IndexFunc(q, func(p Pair) bool { return p.Key == key })
	q = q.Without(key)
	if at < 0 {
		at = len(q)
	}
	return slices.Insert(q, at, Pair{key, value})
}

// Without returns a copy of the query that lacks the keys.
func (q Query) Without(keys ...string) Query {
	return slices.DeleteFunc(slices.Clone(q), func(p Pair) bool { return slices.Contains(keys, p.Key) })
}

func escape(text string) string {
	var b strings.Builder
	for _, c := range []byte(text) {
		if 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || strings.IndexByte("-_.,:;/~", c) >= 0 {
			b.WriteByte(c)
		} else {
			fmt.Fprintf(&b, "%%%02X", c)
		}
	}
	return b.String()
}

func unescape(text string) string {
	var b strings.Builder
	for i := 0; i < len(text); i++ {
		if text[i] == '%' && i+2 < len(text) {
			if c, err := strconv.ParseUint(text[i+1:i+3], 16, 8); err == nil {
				b.WriteByte(byte(c))
				i += 2
				continue
			}
		}
		b.WriteByte(text[i])
	}
	return b.String()
}

// A Link names an experiment and its settings: what follows the # of an address.
type Link struct {
	Experiment string
	Query      Query
}

// ParseLink reads EXPERIMENT?key=value&..., with or without a leading #.
func ParseLink(text string) (Link, error) {
	name, query, _ := strings.Cut(strings.TrimPrefix(text, "#"), "?")
	q, err := ParseQuery(query)
	return Link{Experiment: unescape(name), Query: q}, err
}

// With returns the link in which the key has the value.
func (l Link) With(key, value string) Link { return Link{l.Experiment, l.Query.Set(key, value)} }

// WithAll is With for each of the changes.
func (l Link) WithAll(changes Query) Link {
	for _, pair := range changes {
		l = l.With(pair.Key, pair.Value)
	}
	return l
}

// Without returns the link that lacks the keys.
func (l Link) Without(keys ...string) Link { return Link{l.Experiment, l.Query.Without(keys...)} }

// String writes the link as ParseLink reads it.
func (l Link) String() string {
	if len(l.Query) == 0 {
		return escape(l.Experiment)
	}
	return escape(l.Experiment) + "?" + l.Query.String()
}

// Command writes the link as a command line for a POSIX shell, which also suits PowerShell.
func (l Link) Command() string {
	return l.command(func(value string) string { return "'" + strings.ReplaceAll(value, "'", `'\''`) + "'" })
}

// CommandForCmd writes it for the cmd of Windows, which knows only double quotes.
func (l Link) CommandForCmd() string {
	return l.command(func(value string) string { return `"` + strings.ReplaceAll(value, `"`, `\"`) + `"` })
}

func (l Link) command(quote func(string) string) string {
	words := []string{"simbias", l.Experiment}
	for _, p := range l.Query {
		value := p.Value
		if value == "" || escape(value) != value || strings.ContainsAny(value, ";~") {
			value = quote(value)
		}
		words = append(words, "--"+p.Key, value)
	}
	return strings.Join(words, " ")
}
