// Package golden is conteur test: it runs scripts with fixed dice, and compares
// their output with the golden file beside each.
package golden

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/diff"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"github.com/conteur/conteur/cmd/conteur/internal/cause"
	"github.com/conteur/conteur/cmd/conteur/internal/disk"
	"github.com/conteur/conteur/cmd/conteur/internal/play"
	"github.com/conteur/conteur/lang"
	"github.com/conteur/conteur/lang/result"
	"github.com/conteur/conteur/rules/dice"
	"github.com/conteur/conteur/rules/msg"
)

// Runner runs tests, and reports on Out.
type Runner struct {
	Setup  play.Setup
	Update bool
	Out    *play.Output
}

// script is a file that may be a test.
type script struct {
	path  string
	named bool // on the command line, not merely found in a folder
}

func (s script) golden() string { return strings.TrimSuffix(s.path, ".roll") + ".golden" }

// Run runs the tests in some files and folders. It fails if there is none.
func (r Runner) Run(paths []string) error {
	scripts, err := find(paths)
	if err != nil {
		return err
	}
	var passed, failed int
	for _, s := range scripts {
		switch verdict, details := r.test(s); verdict {
		case notATest:
			if s.named {
				r.Out.Say(msg.New("skip  %s: it has no golden file and no assert", "omis  %s : ni fichier .golden ni assert", s.path))
			}
		case fails:
			failed++
			r.Out.Say(msg.New("FAIL  %s\n%s", "ÉCHEC %s\n%s", s.path, details))
		case updated:
			passed++
			r.Out.Say(msg.New("wrote %s", "écrit %s", s.golden()))
		case passes:
			passed++
			r.Out.Say(msg.New("ok    %s", "ok    %s", s.path))
		}
	}
	if passed+failed == 0 {
		return msg.Fail(msg.File, "no test found: a test is an x.roll that has an assert or an x.golden, which conteur test --update x.roll creates",
			"aucun test trouvé : un test est un x.roll qui a un assert ou un x.golden, que crée conteur test --update x.roll")
	}
	if r.Out.Say(msg.New("%d passed, %d failed", "réussis : %d, en échec : %d", passed, failed)); failed > 0 {
		return play.ErrReported
	}
	return nil
}

func find(paths []string) (scripts []script, err error) {
	if len(paths) == 0 {
		paths = []string{"."}
	}
	for _, root := range paths {
		if base, isGolden := strings.CutSuffix(root, ".golden"); isGolden {
			root = base + ".roll"
		}
		info, err := os.Stat(root)
		if err != nil {
			return nil, lang.Unreadable(root, err)
		}
		if !info.IsDir() {
			scripts = append(scripts, script{filepath.Clean(root), true})
			continue
		}
		err = fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
				return lang.Unreadable(filepath.Join(root, path), err)
			case entry.IsDir() && path != "." && strings.HasPrefix(entry.Name(), "."):
				return fs.SkipDir
			case !entry.IsDir() && strings.HasSuffix(path, ".roll"):
				scripts = append(scripts, script{path: filepath.Join(root, path)})
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return slices.Compact(scripts), nil
}

type verdict uint8

const (
	notATest verdict = iota
	passes
	fails
	updated
)

func (r Runner) test(s script) (verdict, msg.Text) {
	source, err := os.ReadFile(s.path)
	if err != nil {
		return fails, cause.Of(lang.Unreadable(s.path, err))
	}
	stored, err := os.ReadFile(s.golden())
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fails, cause.Of(lang.Unreadable(s.golden(), err))
	}
	locked := err == nil || r.Update && s.named
	if !locked && !lang.HasAssert(lang.NewReader(s.path, bytes.NewReader(source), lang.Limits{})) {
		return notATest, msg.Text{}
	}
	// A golden file may hold errors, but a failed assert is never a result to keep.
	var faults bytes.Buffer
	report := play.NewOutput(&faults, &faults)
	report.Text.Language = r.Out.Text.Language
	output, unprepared := r.run(s, source, func(fault *result.Error) {
		if !locked || fault.Code == msg.Assert || fault.Cause != nil {
			report.Report(fault)
		}
	})
	if unprepared != nil {
		report.Report(unprepared)
	}
	want := normal(stored)
	switch {
	case faults.Len() > 0:
		return fails, msg.Same(strings.TrimSuffix(faults.String(), "\n"))
	case !locked || err == nil && want == normal(output):
		return passes, msg.Text{}
	case !r.Update:
		return fails, msg.New("%sif this change is meant: conteur test --update %s", "%ssi ce changement est voulu : conteur test --update %s",
			diff.Diff(s.golden(), []byte(want), s.path, []byte(normal(output))), s.path)
	}
	if err := disk.Write(s.golden(), output); err != nil {
		return fails, msg.New("cannot write %s: %s", "impossible d'écrire %s : %s", s.golden(), cause.Of(err))
	}
	return updated, msg.Text{}
}

// run returns a script's output, errors included. The script goes by its bare
// name, so that the output is the same from any folder.
func (r Runner) run(s script, source []byte, onFault func(*result.Error)) ([]byte, error) {
	var output bytes.Buffer
	out := play.NewOutput(&output, &output)
	setup := play.Setup{Vars: r.Setup.Vars}
	for _, used := range r.Setup.Uses {
		absolute, _ := filepath.Abs(used) // without a working directory, it will not be found
		setup.Uses = append(setup.Uses, absolute)
	}
	table, err := play.NewTable(lang.Options{Dice: dice.NewSeeded(1), Files: &disk.Files{Dir: filepath.Dir(s.path)}}, out)
	if err == nil {
		err = table.Prepare(setup)
	}
	if err != nil {
		return nil, err
	}
	table.KeepGoing, table.OnFault = true, onFault
	_ = table.Run(filepath.Base(s.path), bytes.NewReader(source)) // its errors went to OnFault
	_ = out.Flush()                                               // a buffer takes anything
	return output.Bytes(), nil
}

// normal undoes what git and editors do to text: encodings, line ends, accents.
func normal(text []byte) string {
	text, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	if !bytes.Equal(text, bytes.ToValidUTF8(text, nil)) {
		text, _ = charmap.Windows1252.NewDecoder().Bytes(text) // every byte has a meaning there
	}
	lines := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(norm.NFC.String(string(text)))
	if lines != "" && !strings.HasSuffix(lines, "\n") {
		lines += "\n"
	}
	return lines
}
