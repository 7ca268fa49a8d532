package batch

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/physics/fault"
)

func write(t *testing.T, path, text string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func load(t *testing.T, text string, defaults ...Default) (*File, error) {
	t.Helper()
	f, err := Read(write(t, filepath.Join(t.TempDir(), "jobs.toml"), text), defaults...)
	if err != nil {
		return nil, err
	}
	return f, f.Check(t.Context(), 2)
}

func (f *File) listed() (jobs []string) {
	for index := range f.jobs {
		jobs = append(jobs, f.job(index).String())
	}
	return jobs
}

func TestSweeps(t *testing.T) {
	for text, want := range map[string]string{
		"speed = { from = 280, to = 340, step = 20 }":        "280 300 320 340",
		"speed = { from = 280, to = 339, step = 20 }":        "280 300 320",
		"speed = { from = 0.1, to = 0.7, step = 0.2 }":       "0.1 0.3 0.5 0.7",
		"speed = { from = 1, to = 0, step = -0.5 }":          "1 0.5 0",
		"speed = [3e2, 1_000, { from = 1, to = 2, step=1 }]": "300 1000 1 2",
		"speed.from = 1\nspeed.to = 1\nspeed.step = 5":       "1",
	} {
		f := testkit.Must(load(t, "[[job]]\ncommand = 'fog'\n"+text))(t)
		if got := strings.ReplaceAll(strings.Join(f.listed(), " "), "fog speed=", ""); got != want {
			t.Errorf("%s gives %s, want %s", text, got, want)
		}
	}
}

func TestFormsOfOneFile(t *testing.T) {
	const plain = "[[job]]\ncommand = \"chain\"\nhops = 2\nmax-fog = 2\nspeed = [300, 310]\nfogs = \"1,2\"\nprofile = \"tas\"\nset = { sv_gravity = [700, 800] }\n"
	want := []string{
		"chain fogs=1,2 hops=2 max-fog=2 profile=tas speed=300 sv_gravity=700", "chain fogs=1,2 hops=2 max-fog=2 profile=tas speed=300 sv_gravity=800",
		"chain fogs=1,2 hops=2 max-fog=2 profile=tas speed=310 sv_gravity=700", "chain fogs=1,2 hops=2 max-fog=2 profile=tas speed=310 sv_gravity=800",
	}
	wide := "\xff\xfe"
	for _, unit := range utf16.Encode([]rune(plain)) {
		wide += string([]byte{byte(unit), byte(unit >> 8)})
	}
	replace := func(old, text string) string { return strings.ReplaceAll(plain, old, text) }
	for name, text := range map[string]string{
		"plain":            plain,
		"Windows":          "\ufeff" + replace("\n", "\r\n"),
		"UTF-16":           wide,
		"upper case":       strings.ToUpper(plain),
		"underlined title": "[WIP] my sweep\n==========\n" + plain,
		"title, spaces":    "My sweep, June\n\n" + replace("\n", "  \n\n  "),
		"underscore":       replace("max-fog", "max_fog"),
		"dashes":           replace("hops", "--hops"),
		"fraction":         replace("hops = 2", "hops = 2.0"),
		"one bracket":      replace("[[job]]", "[job]"),
		"nested list":      replace(`"1,2"`, "[[1, 2]]"),
		"dotted setting":   replace("set = { sv_gravity = [700, 800] }", "set.sv_gravity = [700, 800]"),
		"set table":        replace("set = { sv_gravity = [700, 800] }", "[job.set]\nsv_gravity = [700, 800]"),
		"from a chat":      "```toml\n" + replace(`"tas"`, "“tas”") + "```\n",
	} {
		if f, err := load(t, text); err != nil || !slices.Equal(f.listed(), want) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestDefaultsYieldToTheFile(t *testing.T) {
	f := testkit.Must(load(t, "[[job]]\ncommand = 'fog'\nspeed = 1\nmsec = 8\nset.sv_gravity = 700",
		Default{"msec", "5"}, Default{"seed", "3"}, Default{"set", "SV_gravity=600"}, Default{"set", "sv_friction = 3"}))(t)
	if got, want := f.listed()[0], "fog msec=8 seed=3 speed=1 sv_friction=3 sv_gravity=700"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

const fog = "[[job]]\ncommand = 'fog'\n"

var badFiles = map[string]string{
	"":                                            "there is no job",
	"format = 2\n" + fog:                          "line 1: this job file is of format 2",
	"[[jobs]]\ncommand = 'fog'":                   `line 1: unknown key "jobs": did you mean "job"?`,
	"command = 'fog'":                             `line 1: "command" is outside every job`,
	"job = [1]":                                   "line 1: this job has no command",
	"[[job]]\ncomand = 'fog'":                     `line 2: unknown key "comand": did you mean "command"?`,
	"[[job]]\ncommand = 'chian'":                  `line 2: unknown command "chian": did you mean "chain"?`,
	"[[job]]\ncommand = fog":                      "line 2: ",
	"[[job]]\ncommand = 'jump'":                   "line 1: jump needs the key technique",
	fog:                                           "line 1: --speed is missing",
	fog + "sped = 1":                              `line 3: unknown key of fog "sped": did you mean "speed"?`,
	fog + "speed = 1\nSpeed = 2":                  "line 4: speed is already set on line 3",
	fog + "speed = []":                            "line 3: speed is an empty list",
	fog + "speed = 'fast'":                        "line 3: --speed needs a number",
	fog + "speed = nan":                           "line 3: speed must be from",
	fog + "msec = 8\nspeed = [1, -5]":             "line 4: speed must be from",
	fog + "speed = 1\nsv_gravity = 1":             "line 4: sv_gravity is a setting",
	fog + "speed = 1\ntape = 'a'":                 "line 4: tape is no key of a job",
	fog + "speed = 1\nset = 'a=1'":                "line 4: set is a table",
	fog + "speed = 1\nweapon = 'spoon'":           "line 4: ",
	fog + "speed = 1\nset.sv_gravty = 1":          `line 4: --set: unknown setting "sv_gravty": did you mean "sv_gravity"?`,
	fog + "speed = {from=1,to=2}":                 "line 3: the range of speed needs a number for step",
	fog + "speed = {from=1,to=2,stpe=1}":          `did you mean "step"?`,
	fog + "speed = {from=1,to=1,step=0}":          "line 3: the range of speed never gets",
	fog + "speed = {from=2,to=1,step=1}":          "line 3: the range of speed never gets",
	fog + "speed = {from=0,to=inf,step=1}":        "line 3: to must be a finite number",
	fog + "speed = {from=0,to=1e300,step=1e-300}": "line 3: this takes the file past the limit",
	fog + "speed = {from=1,to=1001,step=1}\nfuser2={from=1,to=1e3,step=1}": "line 4: this takes the file past the limit",
	fog + "speed = 1\n[[job]]\ncommand = 'replay'\nfile = 'none.csv'":      "line 6: cannot read",
}

func TestErrorsNameTheirLine(t *testing.T) {
	for text, want := range badFiles {
		if _, err := load(t, text); !errors.Is(err, fault.ErrBadInput) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func FuzzJobFile(f *testing.F) {
	f.Add(string(testkit.Must(os.ReadFile("testdata/jobs-v1.toml"))(f)))
	for text := range badFiles {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		file := new(File)
		if err := file.parse(text, nil); err != nil {
			if !errors.Is(err, fault.ErrBadInput) {
				t.Fatalf("%v is not marked as bad input", err)
			}
			return
		}
		if file.jobs < 1 || file.jobs > MaxJobs {
			t.Fatalf("%d jobs", file.jobs)
		}
		if name := file.job(file.jobs - 1).fileName(0); !filepath.IsLocal(name) || filepath.Base(name) != name {
			t.Fatalf("the file name %q leaves the folder", name)
		}
	})
}

func TestShardsSplitEvenly(t *testing.T) {
	for jobs := range 60 {
		for count := 1; count < 12; count++ {
			taken := make([]int, jobs)
			for index := range count {
				shard := Shard{index, count}
				share := shard.Share(jobs)
				if share != jobs/count && share != (jobs+count-1)/count {
					t.Fatalf("shard %v has %d of %d jobs", shard, share, jobs)
				}
				for n := range share {
					taken[shard.job(n)]++
				}
			}
			if slices.ContainsFunc(taken, func(times int) bool { return times != 1 }) {
				t.Fatalf("%d shards take the jobs %v times", count, taken)
			}
		}
	}
	odd := 0
	for n := range 100 {
		odd += Shard{0, 2}.job(n) % 2
	}
	if odd < 45 || odd > 55 {
		t.Errorf("one of two shards has %d of the 100 odd jobs", odd)
	}
}

func TestSlurmShard(t *testing.T) {
	for variables, want := range map[string]string{
		"":                                    "0/0",
		"ID=2 COUNT=4":                        "2/4",
		"ID=4 COUNT=4 MIN=1 MAX=4 STEP=1":     "3/4",
		"ID=20 COUNT=3 MIN=10 MAX=30 STEP=10": "1/3",
		"ID=5 COUNT=3 MIN=1 MAX=7 STEP=1":     "refused",
		"ID=1":                                "refused",
		"ID=x COUNT=2":                        "refused",
	} {
		shard, err := SlurmShard(func(name string) string {
			for pair := range strings.FieldsSeq(variables) {
				if value, ok := strings.CutPrefix("SLURM_ARRAY_TASK_"+pair, name+"="); ok {
					return value
				}
			}
			return ""
		})
		got := fmt.Sprint(shard)
		if err != nil {
			got = "refused"
		}
		if got != want {
			t.Errorf("%s gives %s, want %s", variables, got, want)
		}
	}
}
