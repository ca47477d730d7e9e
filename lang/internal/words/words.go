// Package words compares the words that people type, and suggests the one meant.
package words

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
	"golang.org/x/text/unicode/norm"

	"github.com/conteur/conteur/rules/msg"
)

// Fold removes case and accents, so that "Épée" and "epee" are one word.
func Fold(word string) string {
	if IsASCII(word) {
		return strings.ToLower(word)
	}
	var folded strings.Builder
	for _, r := range norm.NFD.String(word) {
		switch r = unicode.ToLower(r); {
		case r == 'œ':
			folded.WriteString("oe")
		case r == 'æ':
			folded.WriteString("ae")
		case r < 0x300 || r > 0x36f: // other marks are parts of letters, not accents
			folded.WriteRune(r)
		}
	}
	return folded.String()
}

// IsASCII reports whether s has only ASCII characters.
func IsASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// Starts reports whether a name can start with r.
func Starts(r rune) bool { return r == '_' || unicode.IsLetter(r) }

// Continues reports whether r can come later in a name.
func Continues(r rune) bool { return Starts(r) || unicode.IsDigit(r) || unicode.IsMark(r) }

// IsName reports whether s is made like a name.
func IsName(s string) bool {
	first, _ := utf8.DecodeRuneInString(s)
	return Starts(first) && !strings.ContainsFunc(s, func(r rune) bool { return !Continues(r) })
}

// Closest returns the known word that was most likely meant, or "".
func Closest(word string, known []string) string {
	const longest = 64 // beyond this it is no slip of the finger, and comparing is slow
	word = Fold(word)
	best, least := "", 1+min(3, (len(word)+1)/3)
	for _, candidate := range known {
		folded := Fold(candidate)
		if len(word) > longest || len(folded) > longest {
			continue
		}
		distance := levenshtein.ComputeDistance(word, folded)
		if distance > 1 && (swapped(word, folded) || len(word) >= 3 && strings.HasPrefix(folded, word)) {
			distance = 1
		}
		if distance < least {
			best, least = candidate, distance
		}
	}
	return best
}

// IsSlip reports whether word is one keystroke from one of the known words, and
// long enough for that not to be chance.
func IsSlip(word string, known []string) bool {
	word, near := Fold(word), Fold(Closest(word, known))
	digits := func(s string) string { return strings.TrimRight(s, "0123456789") }
	return len(near) >= 5 && digits(word) != digits(near) && (swapped(word, near) || levenshtein.ComputeDistance(word, near) == 1)
}

func swapped(a, b string) bool {
	for i := 0; len(a) == len(b) && i+1 < len(a); i++ {
		if a[i] != b[i] {
			return a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:]
		}
	}
	return false
}

// Suggest gives err the closest known word as its hint, if there is one.
func Suggest(err *msg.Error, word string, known []string) *msg.Error {
	if near := Closest(word, known); near != "" {
		return err.Advise("did you mean %s?", "vouliez-vous dire %s ?", near)
	}
	return err
}

// SuggestOrList is Suggest, and lists the known words when none is close.
func SuggestOrList(err *msg.Error, word string, known []string) *msg.Error {
	const most = 16
	if len(known) > 0 && len(known) <= most {
		err = err.Advise("choose among: %s", "au choix : %s", strings.Join(known, ", "))
	}
	return Suggest(err, word, known)
}

// IsControl reports whether a terminal or an editor could take r as a command.
func IsControl(r rune) bool {
	return unicode.IsControl(r) || r >= 0x2028 && r <= 0x202e || r >= 0x2066 && r <= 0x2069 || r == 0xfeff
}

// Printable spells out control characters, except line ends and tabs.
func Printable(s string) string {
	escaped := func(r rune) bool { return (r < ' ' || r > '~') && r != '\n' && r != '\t' && IsControl(r) }
	if !strings.ContainsFunc(s, escaped) && utf8.ValidString(s) {
		return s
	}
	var safe strings.Builder
	for _, r := range s {
		if escaped(r) {
			fmt.Fprintf(&safe, `\u{%x}`, r)
		} else {
			safe.WriteRune(r)
		}
	}
	return safe.String()
}

// Clip shortens s to at most width characters, ending it with an ellipsis.
func Clip(s string, width int) string {
	if len(s) <= width {
		return s
	}
	count, cut := 0, 0
	for i := range s {
		if count++; count == width {
			cut = i
		} else if count > width {
			return s[:cut] + "…"
		}
	}
	return s
}
