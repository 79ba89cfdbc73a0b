variable "names" {
  type        = list(string)
  default     = ["a", "b", ] # trailing comma
  description = "lone"       // unwrapped
}

variable "sizes" { type = map(any) }

resource "terraform_data" "é" {
  input = {
    "x" : 1
    short = 1
    "日本語" = 2 /* wide */
    "é👨‍👩‍👧"  = 3 # joined
    much_longer = {
      a = [{
        b = 1
        }, {
        c = 2
      }]
    }
    last = {}
  }
  type = "string"
  lifecycle {
    ignore_changes = [input["x"]]
  }
}

signs = [-1, a- - 1, (-a), a ? -1 : -2, !c, a-1, a - 1, 1e3 * -a, a != 1 && a <= 2 || a % 2 >= 0]
calls = f(provider::p::g(1), [], b...)
steps = x.0.y == x[*].y[0] ? x.*.y : c["k"]

loops = { for k, v in { a = 1 } : k => v... if v > -1 }
others = [for v in [1] : f(g({
  y = v
  }
)) if(true)]

wrapped = a
split = (a == 1 ?
1 : 2)
kept   = "${a}${a}"
braces = "x${ { y = 1 }.y}%{if true}$${y}%{else}\n%{endif}%{~for v in b~} %{endfor}"

script = <<-EOT
    ${a} stays
      %{if c}as it is%{endif}
    EOT
after_it = f(<<E
text
E
, 1)

/* a block
   comment */ first = 1
type                           = object({ a = optional(list(string), []), b = tuple([any]) })
