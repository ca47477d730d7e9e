module example.com/embed

go 1.26.0

require github.com/conteur/conteur v0.0.0

require (
	github.com/agnivade/levenshtein v1.2.2 // indirect
	github.com/alecthomas/participle/v2 v2.1.4 // indirect
	golang.org/x/text v0.45.0 // indirect
)

replace github.com/conteur/conteur => ../..
