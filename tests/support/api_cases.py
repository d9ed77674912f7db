"""Edits to one project in every language, and all that `trunkcast api` must say of them.

A file is written once: `[[old|>new]]` stands for `old` in the first commit and `new` in the second,
and a file that is empty in one of them is absent from it. A line of EXPECTED is the change, the
name and what it breaks.
"""

import re

FILES = {
    # C
    "include/lark/lark.h": """
#ifndef [[LARK_H|>LARK_LARK_H]]
#define [[LARK_H|>LARK_LARK_H]]
#ifdef __cplusplus
extern "C" {
#endif
LARK_BEGIN_DECL
#define LARK_VERSION_MINOR [[1|>2]]
#define LARK_SAME [[16|>(1u << 4) /* sixteen */]]
#define LARK_ALL [[(~0)|>0xffffffff]]
[[#define LARK_INTERNAL_JOIN(a, b) a b|>]]
#define LARK_LIMIT [[8|>9]]
typedef struct [[|>lark_tag]] { int flags; [[int depth;|>]]
  void (*done)(int [[a|>b]]); } lark_options;
typedef struct { int a; [[|>int b;]]
[[|>#ifdef LARK_TRACE
  int trace;
#endif]]
} lark_grown;
struct lark_swapped { [[int a; int b;|>int b; int a;]] };
typedef enum { LARK_A, [[|>LARK_B,]] LARK_C, LARK_OPT(LARK_D, 7), LARK_LAST } LARK_KIND;
#define LARK_SET(name, n) LARKSET_ ## name = n
enum { [[LARK_SET(URL, 1)|>LARKSET_URL = (1)]][[, LARK_SET(PORT, 2)|>]] };
typedef enum { LARK_X, [[|>LARK_Y,]] LARK_COUNT } lark_axis;
LARK_EXTERN(int) lark_open(const char *path[[|>, int mode]]);
LARK_API int lark_read([[|>const ]]char *[[a|>b]]) LARK_NONNULL(1);
LARK_API int lark_seek([[int|>long]] to);
[[|>LARK_DEPRECATED("no")]] LARK_API void lark_stop(void);
typedef int LARK_CALLBACK(lark_cb)(void *data[[|>, int code]]);
LARK_API int [[lark_old|>lark_new]](int a);
[[|>#define lark_old lark_new]]
LARK_API short [[lark_drop|>lark_peek]](short only);
[[int lark_wanders(void);|>]]
#ifdef LARK_EXPERIMENTAL
int lark_trial(int a[[|>, int b]]);
#endif
/* [[|>int lark_in_comment(void);]] */
#ifdef __cplusplus
}
#endif
#endif
""",
    "include/lark/other.h": "[[|>int lark_wanders(void);]]",
    "include/lark/torn.h": "int lark_whole(int a[[|>, int b]]);\nint lark_torn(int a[[);|>, ;]]\n",
    "src/inner.h": "int inner(int a[[|>, int b]]);",
    # C++
    "include/lark/nest.hpp": """
[[namespace lark { namespace nest {|>namespace lark::nest {]]
class LARK_API Egg : [[private Shell, |>]]public Base {
 public:
  explicit Egg(int size = [[1|>2]]);
  void turn(int by);
  void warm([[|>Side side = LEFT, ]]int days = 3);
  [[void turn(double by);|>]]
  [[|>virtual void hatch() = 0;]]
  void name([[std::string|>const std::string &]] text, Span extra = {});
 private:
  [[void secret();|>]]
};
namespace detail { [[void helper();|>]] }
[[}}|>}]]
""",
    # Python
    "pyproject.toml": '[project]\nname = "lark"\n',
    "lark/__init__.py": "from ._engine import Engine[[, dropped|>]]\nfrom .config import connect\n",
    "lark/_engine.py": """
class Protocol:
    def start(self[[|>, when]]): ...
[[|>    def lifted(self): ...]]
class Engine(Protocol):
    def __init__(self, [[size|>capacity]]):
        self.kept = 1
        [[self.lost = 2|>]]
[[    def lifted(self): ...|>]]
one = two = three = [[four = |>]]1
def dropped(): ...
def unexported(a[[|>, b]]): ...
""",
    "lark/config.py": '''
from dataclasses import dataclass
from typing import Literal[[, Optional|>]]
[[|>from .tools import moved]]
LIMIT = 10
def connect(timeout=[[30|>5]], retries=[[10|>LIMIT]],
            name: [["Optional[str]"|>str | None]] = [[u'a'|>"a"]]):
    """Example:
[[|>def ghost_example():]]
    """
    [[|>def local(): ...]]
@dataclass
class QueueConfig:
    mode: Literal["a", "b"[[, "c"|>]]] = "a"
    timeout: int = [[30|>60]]
@dataclass
class Point:
    x: int = 0
    [[|>z: int = 0]]
    y: int = 0
def keyword(a, [[|>*, ]]b): ...
def wider(a[[|>, b=1]]): ...
def swallowed([[*, a, |>]]**options): ...
[[|>async ]]def awaited(): ...
[[def moved(a): ...|>]]
[[def travels(a): ...|>]]
def [[fetch_all|>fetch_every]](url, depth): ...
def [[old_name|>new_name]](a): ...
[[|>old_name = new_name]]
[[def lazy(): ...|>def __getattr__(name):
    if name == "lazy":
        warnings.warn("", DeprecationWarning)]]
def fading():
    [[pass|>warnings.warn("going", DeprecationWarning)]]
[[def _private(): ...|>]]
''',
    "lark/tools.py": "[[|>def moved(a): ...\ndef travels(a): ...]]",
    "lark/compat.py": "[[from .config import *|>]]",
    "lark/tests/test_it.py": "[[def test_gone(): ...|>]]",
    # Go
    "wren/go.mod": "module example.org/wren\n",
    "wren/a.go": """package wren
type Conn struct { Name string; [[Port int;|>]] [[hidden int|>]] }
type Dialer interface { Dial() error[[|>; Close() error]] }
const ( First = iota; [[|>Between;]] Second )
func Open(name string, v [[interface{}|>any]]) [[(err error)|>error]] { return nil }
func (c [[|>*]]Conn) Value() {}
[[func (c *Conn) Wanders() {}|>]]
[[|>// Deprecated: use Open.]]
func Old() {}
type caller func()
type Client struct { caller }
func (c caller) Get([[|>key string]]) {}
func Size() [[(int, int)|>(w, h int)]] { return 0, 0 }
""",
    "wren/b.go": "[[|>package wren\nfunc (c *Conn) Wanders() {}]]",
    "wren/internal/x/x.go": "package x\n[[func Gone() {}|>]]",
    "wren/cmd/main.go": "package main\n[[func Gone() {}|>]]",
    # Rust
    "finch/Cargo.toml": '[package]\nname = "finch-rs"\n',
    "finch/src/lib.rs": """
mod inner;
mod peck;
pub use peck::peck;
pub use inner::{Seed[[, Husk|>]]};
pub enum Song { A, [[|>B]] }
#[non_exhaustive] pub enum Call { A, [[|>B]] }
pub trait Fly { fn up(&self); [[|>fn down(&self); fn glide(&self) {}]] }
pub fn same<[[T|>U]]>(a: [[T|>U]], b: &[['static |>]]str)
  -> [[std::io::Error|>io::Error]] { todo!() }
pub[[|>(crate)]] fn hidden() {}
""",
    "finch/src/peck.rs": "pub fn peck() {}\n[[pub fn helper() {}|>]]",
    "finch/src/inner.rs": """
#[derive(Clone[[, Copy|>]])]
pub struct Seed { size: u8, [[|>age: u8]] }
pub struct Husk;
impl Seed { pub fn new(size: [[u8|>u16]]) -> [[Seed|>Self]] { todo!() } }
[[pub fn unreachable() {}|>]]
""",
    # TypeScript and JavaScript
    "swift/package.json": '{"name": "swift", "exports": {".": "./dist/esm/index.js"'
    '[[, "./old": "./dist/old.js"|>]]}}',
    "swift/src/old.ts": "export const a = 1",
    "swift/src/index.ts": """
export { land, type Options, type Resolved } from './options'
export { [[|>fly as ]]soar } from './[[options|>flight]]'
export function perch(at: string[[|> | number]], opts: { high?: boolean[[; low?: boolean|>]] })
  { return /}/ }
export class Wing { [[private a = 1;|>]] flap(n[[?|>]]: number) { return `${{}}` } }
""",
    "swift/src/options.ts": """
export interface Options {
  mode?: 'a' [[| 'b'|>]]
  [[|>/** @deprecated */]]
  hmr?: boolean
  [[|>ws?: boolean]]
}
type Shared = Omit<Options, 'mode'> & { depth: number }
export interface Resolved extends Readonly<Shared & { root: string[[; ws: boolean|>]] }> {
  [[mode: string|>]]
}
export function land(at: string[[,
  /** @internal */
  softly?: boolean|>]]) {}
[[export function soar(a: number) {}|>]]
[[export function unexported() {}|>]]
""",
    "swift/src/flight.ts": "[[|>export function fly(a: number) {}]]",
    "tern/package.json": '{"name": "tern", "main": "index.js"}',
    "tern/index.js": "function dive(depth = [[1|>2]]) {}\nfunction skim() {}\n"
    "module.exports = { dive[[, skim|>]] }\n",
    "app/package.json": '{"name": "app", "private": true}',
    "app/index.js": "[[export function gone() {}|>]]",
    # Java
    "src/main/java/org/example/Owl.java": """package org.example;
public class Owl extends Bird {
  public Owl(int age[[|>, int size]]) {}
  [[|>@Deprecated]] public void hoot() {}
  [[public void hoot(String at) {}|>]]
  [[public void lifted() {}|>]]
  [[@Override public String toString() { return ""; }|>]]
  [[void inPackage() {}|>]]
}
""",
    "src/main/java/org/example/Kite.java": "[[package org.example;\npublic class Kite {}|>]]",
    "src/main/kotlin/org/example/Kite.kt": "[[|>package org.example\nclass Kite]]",
    "src/main/java/org/example/Bird.java": "package org.example;\n"
    "public class Bird { [[|>public void lifted() {}]] }",
}

EXPECTED = """
value LARK_LIMIT binary
removed lark_options.depth source
added lark_grown.b binary
added lark_grown.trace
type lark_swapped binary
added LARK_B
value LARK_C binary
removed LARKSET_PORT source
added LARK_Y
value LARK_COUNT
signature lark_open source
signature lark_read
signature lark_seek binary
deprecated lark_stop
type lark_cb source
renamed lark_old binary
removed lark_drop source
added lark_peek
added lark/other.h
signature lark_whole source
default lark.nest.Egg behaviour
signature lark.nest.Egg.turn binary
signature lark.nest.Egg.warm source
added lark.nest.Egg.hatch source
signature lark.nest.Egg.name binary

removed lark.dropped source
signature lark.Engine source
removed lark.Engine.lost source
signature lark.Engine.start source
removed lark.compat source
default lark.config.connect behaviour
type lark.config.QueueConfig.mode source
default lark.config.QueueConfig.timeout behaviour
signature lark.config.Point source
added lark.config.Point.z
signature lark.config.keyword source
signature lark.config.wider
signature lark.config.swallowed
signature lark.config.awaited source
moved lark.config.moved
moved lark.config.travels source
renamed lark.config.fetch_all source
renamed lark.config.old_name
deprecated lark.config.lazy
deprecated lark.config.fading
added lark.tools

removed wren.Conn.Port source
added wren.Dialer.Close source
added wren.Between
value wren.Second behaviour
signature wren.Conn.Value source
deprecated wren.Old
signature wren.Client.Get source

removed finch_rs.Husk source
added finch_rs.Song.B source
added finch_rs.Call.B
added finch_rs.Fly.down source
added finch_rs.Fly.glide
removed finch_rs.hidden source
type finch_rs.Seed source
signature finch_rs.Seed.new source

removed swift/old source
signature swift.perch source
signature swift.Wing.flap source
type swift.Options.mode source
deprecated swift.Options.hmr
added swift.Options.ws
removed swift.Resolved.mode source
default tern.dive behaviour
removed tern.skim source

signature org.example.Owl source
deprecated org.example.Owl.hoot
signature org.example.Owl.hoot source
moved org.example.Owl.lifted
"""


def version(side):
    """The files of the first commit (0) or the second (1), as Repo.commit takes them."""
    edit = re.compile(r"\[\[(.*?)\|>(.*?)\]\]", re.DOTALL)
    files = {path: edit.sub(lambda found: found[side + 1], text) for path, text in FILES.items()}
    return {path: text or None for path, text in files.items() if text or side == 1}
