package lang_test

import (
	"errors"
	"flag"
	"io"
	"io/fs"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/conteur/conteur/lang"
	"github.com/conteur/conteur/lang/render"
	"github.com/conteur/conteur/lang/result"
	"github.com/conteur/conteur/rules/dice"
	"github.com/conteur/conteur/rules/msg"
)

var rewriteReadme = flag.Bool("rewrite-readme", false, "put the current output into the READMEs' examples")

var (
	// A roll block holds "> statement" lines, continued by "... " lines, each
	// followed by its output. A roll-fr block is answered in French.
	rollBlock  = regexp.MustCompile("(?ms)^```roll(-fr)?\n(.*?)^```$")
	typedEntry = regexp.MustCompile(`(?m)^> .*\n(?:\.\.\. .*\n)*`)
	promptSign = regexp.MustCompile(`(?m)^(?:>|\.\.\.) `)
	// A dagger marks a spelling that runs here with another meaning.
	tableSpelling = regexp.MustCompile("`([^`]+)`( †)?")
)

func TestReadmeExamples(t *testing.T) {
	for _, path := range []string{"README.md", "../README.md"} {
		page, err := os.ReadFile(path)
		if errors.Is(err, fs.ErrNotExist) && path != "README.md" {
			continue
		} else if err != nil {
			t.Fatal(err)
		}
		current := rollBlock.ReplaceAllStringFunc(string(page), func(block string) string {
			parts := rollBlock.FindStringSubmatch(block)
			var text render.Text
			if parts[1] != "" {
				text.Language = msg.French
			}
			got := replayTranscript(t, text, parts[2])
			if got != parts[2] && !*rewriteReadme {
				t.Errorf("%s has:\n%s\nbut the output is:\n%s\nIf this change is meant: go test ./lang -run ReadmeExamples -rewrite-readme", path, parts[2], got)
			}
			return "```roll" + parts[1] + "\n" + got + "```"
		})
		if *rewriteReadme && current != string(page) {
			if err := os.WriteFile(path, []byte(current), 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
}

// replayTranscript types a block's statements into a new session, whose files
// are the project's, and returns them with their output.
func replayTranscript(t *testing.T, text render.Text, block string) string {
	t.Helper()
	session := newSession(t, lang.Options{Files: os.DirFS("..")})
	var out strings.Builder
	var earlier string // blank lines, so that errors count lines as the prompt does
	for _, entry := range typedEntry.FindAllString(block, -1) {
		out.WriteString(entry)
		reader := lang.NewReader("<prompt>", strings.NewReader(earlier+promptSign.ReplaceAllString(entry, "")), lang.Limits{})
		earlier += strings.Repeat("\n", strings.Count(entry, "\n"))
		for {
			statement, err := reader.Next()
			if errors.Is(err, io.EOF) {
				break
			} else if err == nil {
				err = session.Exec(t.Context(), statement, func(r *result.Result) error { return text.Result(&out, r) })
			}
			if fault, ok := errors.AsType[*result.Error](err); ok {
				err = text.Error(&out, fault)
			}
			if err != nil {
				t.Fatalf("%s: %v", entry, err)
			}
		}
	}
	return out.String()
}

// Each spelling of another roller is refused, or rolls the same values as the
// last cell of its row, or has a dagger and does not.
func TestReadmeRollersTable(t *testing.T) {
	page, err := os.ReadFile("README.md")
	if err != nil {
		t.Fatal(err)
	}
	_, section, _ := strings.Cut(string(page), "\n## Coming from")
	checked := 0
	for row := range strings.Lines(section) {
		spellings := tableSpelling.FindAllStringSubmatch(row, -1)
		if !strings.HasPrefix(row, "|") || spellings == nil {
			continue
		}
		ours := spellings[len(spellings)-1][1]
		want, err := valuesOfSpelling(t, ours)
		if err != nil {
			t.Errorf("%s: %v", ours, err)
			continue
		}
		for _, spelling := range spellings[:len(spellings)-1] {
			got, err := valuesOfSpelling(t, spelling[1])
			if differs, dagger := err == nil && got != want, spelling[2] != ""; differs != dagger {
				t.Errorf("%s: runs and differs from %s: %t, but has a dagger: %t", spelling[1], ours, differs, dagger)
			}
			checked++
		}
	}
	if checked == 0 {
		t.Error("README.md has no table of other rollers")
	}
}

// valuesOfSpelling returns what source gives from each of many seeds.
func valuesOfSpelling(t *testing.T, source string) (string, error) {
	t.Helper()
	var values strings.Builder
	for seed := range 100 {
		results, err := newSession(t, lang.Options{Dice: dice.NewSeeded(int64(seed))}).Eval(t.Context(), "let str = 3\n"+source)
		if err != nil {
			return "", err
		}
		values.WriteString(results[len(results)-1].Value.String() + "\n")
	}
	return values.String(), nil
}
