#!/bin/sh
# Draws the example programs' queries again. The argument is the creek command.
set -e
creek=$1
draw() {
    program=$1 file=$2 what=$3
    shift 3
    "$creek" sample "programs/$program.pl" "$what" -o "queries/$file.pl" "$@"
}
draw mapcolor mapcolor colouring/6 -n 500 --seed 1
draw mapcolor mapcolor.new colouring/6 -n 500 --seed 2
draw mapcolor_similar mapcolor_similar colouring/6 -n 500 --seed 3
draw south_america south_america colouring/12 -n 200 --seed 1
draw south_america south_america.new colouring/12 -n 200 --seed 2
draw library library overdue_nearby/3 -n 20 --given +,-,- --seed 1
draw access access may_read/2 -n 100 --given +,+ --seed 1
draw access access.new may_read/2 -n 100 --given +,+ --seed 2

leaf() { echo "tree(void, $1, void)"; }
three() { echo "tree($(leaf $(($1 - 1))), $1, $(leaf $(($1 + 1))))"; }
seven() { echo "tree($(three $(($1 - 2))), $1, $(three $(($1 + 2))))"; }
draw tree_del tree_del "tree_del(tree($(seven 4), 8, $(seven 12)), _, _)" -n 30 --given +,- --seed 1
draw tree_del tree_del.new "tree_del(tree($(seven 24), 28, $(three 30)), _, _)" -n 30 --given +,- --seed 2
