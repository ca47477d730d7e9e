// Conteur rolls, explains and computes the odds of dice and of two French
// role-playing games. README.md is its manual.
package main

import (
	"errors"
	"os"
	"runtime/debug"
	"syscall"

	"github.com/conteur/conteur/cmd/conteur/internal/cause"
	"github.com/conteur/conteur/cmd/conteur/internal/play"
	"github.com/conteur/conteur/rules/msg"
)

// The exit statuses.
const (
	exitOK = iota
	exitFailed
	exitUsage
)

func main() {
	// Garbage is collected rarely while the heap is small, and keenly near the
	// memory that the limits promise.
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetGCPercent(400)
		debug.SetMemoryLimit(160 << 20)
	}
	os.Exit(run(os.Args[1:]))
}

func run(args []string) int {
	call, err := parseCall(args)
	out := call.output()
	if err == nil {
		err = call.dispatch(out)
	}
	if failure := out.Flush(); failure != nil {
		if errors.Is(failure, syscall.EPIPE) {
			return exitOK // the reader has all that it wants
		}
		out.Warn(msg.New("cannot write the output: %s", "impossible d'écrire la sortie : %s", cause.Of(failure)))
		return exitFailed
	}
	switch wrong, isUsage := errors.AsType[*usageError](err); {
	case err == nil:
		return exitOK
	case isUsage:
		out.Warn(msg.New("%s\nFor the commands and flags: conteur --help", "%s\nPour les commandes et les options : conteur --help", wrong.text))
		return exitUsage
	case !errors.Is(err, play.ErrReported):
		out.Report(err)
		_ = out.Flush() // the status already says that it failed
	}
	return exitFailed
}

func (c *call) dispatch(out *play.Output) error {
	switch {
	case c.help:
		out.Say(usage())
		return nil
	case c.version:
		out.Say(msg.Same("conteur " + version()))
		return nil
	case c.command == "test":
		return c.test(out)
	case c.command == "check":
		return c.check(out)
	}
	return c.play(out)
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "v0.1.0"
}

func usage() msg.Text {
	return msg.New(`Conteur rolls dice, explains every one, and gives their exact odds.

Usage:
  conteur                    the prompt; or runs standard input, if it is not a terminal
  conteur SOURCE…            runs its arguments: conteur 2d6 fac 2 hand 1
  conteur run FILE…          runs scripts (- is standard input); so does conteur FILE.roll
  conteur test [PATH…]       runs each script that has a golden file or an assert
  conteur check FILE…        reports every error that can be found without rolling
  conteur help [WORD]        explains the language

Flags, anywhere before --:
  --seed N                   the same dice every time
  --json                     one JSON object for each result
  --quiet                    values only
  --lang en|fr               the default comes from the locale
  --color auto|always|never  auto respects NO_COLOR
  --use FILE                 loads a script first; may be repeated
  --var name=value           defines a variable; may be repeated
  --keep-going               goes on after an error
  --journal FILE             records each statement there, and resumes from it
  --update                   with test: rewrites golden files
  --version, --help

Exit status: 0; 1 for an error in a script or a failed test; 2 for a wrong call.`,
		`Conteur lance les dés, explique chacun d'eux, et donne leurs probabilités exactes.

Utilisation :
  conteur                    l'invite ; ou exécute l'entrée standard, hors d'un terminal
  conteur SOURCE…            exécute ses arguments : conteur 2d6 facilité 2 handicap 1
  conteur run FICHIER…       exécute des scripts (- : l'entrée standard), comme conteur FICHIER.roll
  conteur test [CHEMIN…]     exécute chaque script qui a un fichier .golden ou un assert
  conteur check FICHIER…     signale toutes les erreurs décelables sans lancer de dé
  conteur aide [MOT]         explique le langage

Options, n'importe où avant -- :
  --seed N                   les mêmes dés à chaque fois
  --json                     un objet JSON par résultat
  --quiet                    les valeurs seules
  --lang en|fr               par défaut, la langue du système
  --color auto|always|never  auto respecte NO_COLOR
  --use FICHIER              charge d'abord un script ; peut se répéter
  --var nom=valeur           définit une variable ; peut se répéter
  --keep-going               continue après une erreur
  --journal FICHIER          y note chaque instruction, et reprend la séance qu'il contient
  --update                   avec test : réécrit les fichiers .golden
  --version, --help

Code de sortie : 0 ; 1 pour une erreur de script ou un test raté ; 2 pour un appel incorrect.`)
}
