// Package invalid is the error that blames a setting. It stands apart from package
// settings so that the mathematics can name the key at fault.
package invalid

import (
	"errors"
	"fmt"
	"strconv"
)

// An Error is a bad setting. The command ends with status 2 on one, and the
// page shows it beside the key's control.
type Error struct {
	Key    string
	Reason string
}

func (e *Error) Error() string { return e.Key + ": " + e.Reason }

// Errorf returns an Error for the key. The reason should say what is allowed.
func Errorf(key, format string, args ...any) error {
	return &Error{Key: key, Reason: fmt.Sprintf(format, args...)}
}

// Split takes an error apart for a message. The key is empty unless a setting is to blame.
func Split(err error) Error {
	if bad, ok := errors.AsType[*Error](err); ok {
		return *bad
	}
	return Error{Reason: err.Error()}
}

// Join is the error that Split took apart.
func Join(e Error) error {
	if e.Key == "" {
		return errors.New(e.Reason)
	}
	return &e
}

// Quote puts a user's text, shortened, in quotes and on one line.
func Quote(text string) string {
	const most = 60
	seen := 0
	for i := range text {
		if seen++; seen > most {
			return strconv.Quote(text[:i] + "…")
		}
	}
	return strconv.Quote(text)
}
