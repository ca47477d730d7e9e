package journal

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/conteur/conteur/lang"
	"github.com/conteur/conteur/rules/msg"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func fileOf(t *testing.T, text string) string {
	t.Helper()
	name := filepath.Join(t.TempDir(), "journal.roll")
	must(t, os.WriteFile(name, []byte(text), 0o600))
	return name
}

func textOf(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(name)
	must(t, err)
	return string(text)
}

func open(t *testing.T, name string) (*Journal, []msg.Text) {
	t.Helper()
	session, err := lang.NewSession(lang.Options{})
	must(t, err)
	j, err := Open(name, false)
	must(t, err)
	notes, err := j.Resume(t.Context(), session)
	must(t, err)
	return j, notes
}

// stateOf resumes a journal that must be whole, and returns its definitions.
func stateOf(t *testing.T, name string) string {
	t.Helper()
	state, notes, err := resumeTightly(t, name)
	if err != nil || len(notes) > 0 {
		t.Fatalf("notes %v, error %v, from:\n%s", notes, err, textOf(t, name))
	}
	_, definitions, _ := strings.Cut(state, "\nlet ")
	return "let " + definitions
}

func TestAnEntryTornAtAnyByteIsSkipped(t *testing.T) {
	first := string((&Entry{Source: "let a = 1", Changes: "let a = 1\n"}).appendTo([]byte(header)))
	last := string((&Entry{Source: "épée", Faces: []int64{4}, Changes: "let a = 23\nmacro m {\n #.\n  \"é\"\n}\nlet b = (1d6 rolled 4)\n"}).appendTo(nil))
	name := fileOf(t, "")
	for cut := 1; cut < len(last); cut++ {
		// A power cut may leave zeros where the rest should be.
		for _, tail := range []string{"", "\x00\x00\x00"} {
			must(t, os.WriteFile(name, []byte(first+last[:cut]+tail), 0o600))
			j, notes := open(t, name)
			if len(notes) != 1 || !strings.Contains(notes[0].EN, ":5: the last statement is torn") {
				t.Errorf("cut at %d: notes %v", cut, notes)
			}
			must(t, j.Append(&Entry{Source: "let c = 3", Changes: "let c = 3\n"}))
			must(t, j.file.Close())
			if got := stateOf(t, name); got != "let a = 1\nlet c = 3\n" {
				t.Fatalf("cut at %d: got %q", cut, got)
			}
		}
	}
}

func TestAFileThatCannotBeResumedIsUntouched(t *testing.T) {
	for text, want := range map[string]string{
		"let x = 1\n":                     "not a conteur journal",
		"# conteur save 1\n":              "not a conteur journal",
		"#":                               "not a conteur journal",
		strings.Repeat("\x00", 1000):      "not a conteur journal",
		"# conteur journal 2\n":           "version 2",
		header + "let x = (\n#> torn":     ":2:",
		header + "let x = 1d6\n#> torn":   "rolls nothing",
		header + "while true {}\n#> torn": "limit",
	} {
		name := fileOf(t, text)
		if _, _, err := resumeTightly(t, name); err == nil || !strings.Contains(err.Error(), want) || textOf(t, name) != text {
			t.Errorf("%.40q: error %v, and the file is now %.80q", text, err, textOf(t, name))
		}
	}
}

func TestLinesAddedInAnEditorCount(t *testing.T) {
	text := "\ufeff" + strings.ReplaceAll(header+"#> let a = 1\nlet a = 1\n#.\n\n# week two\na += 1\n", "\n", "\r\n")
	if got := stateOf(t, fileOf(t, text)); got != "let a = 2\n" {
		t.Errorf("got %q", got)
	}
}

func TestAJournalHasOneOwner(t *testing.T) {
	name := fileOf(t, "")
	first, _ := open(t, name)
	if _, err := Open(name, false); err == nil || !strings.Contains(err.Error(), "another conteur") {
		t.Errorf("got %v", err)
	}
	must(t, first.Close())
	second, _ := open(t, name)
	must(t, second.Close())
}

func TestAFailedWriteIsSaidAndTriedAgain(t *testing.T) {
	name := fileOf(t, "")
	j, _ := open(t, name)
	writable := j.file
	readOnly, err := os.Open(name)
	must(t, err)
	j.file = readOnly
	if err := j.Append(&Entry{Source: "a", Changes: "let a = 1\n"}); err == nil || !strings.Contains(err.Error(), "could not be written") {
		t.Errorf("got %v", err)
	}
	j.file = writable
	must(t, readOnly.Close())
	must(t, j.Append(&Entry{Source: "b", Changes: "let b = 2\n"}))
	must(t, j.Close())
	if got := stateOf(t, name); got != "let a = 1\nlet b = 2\n" {
		t.Errorf("got %q", got)
	}
}

func TestASourceStaysAComment(t *testing.T) {
	name := fileOf(t, "")
	j, _ := open(t, name)
	must(t, j.Append(&Entry{Source: "x\nlet b = 1\rlet c = 1\u2028let d = 1\x00\xff\n#.\n", Changes: "let a = 1\n"}))
	must(t, j.Close())
	if got := stateOf(t, name); got != "let a = 1\n" {
		t.Errorf("got %q", got)
	}
}
