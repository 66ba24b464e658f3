#!/usr/bin/env bash
# The second step of action.yml, which describes the INPUT_* variables. Runs lint, check and preview even if one of
# them fails, and exits with the highest of their exit statuses.
# `set -u` is omitted because the Bash 3.2 of macOS treats an empty array as unset.
set -eo pipefail

program=${INPUT_PROGRAM:-spirv-bindgen}
exit_status=0
# Git Bash on Windows would rewrite an argument of the form REV:PATH as a list of paths.
export MSYS_NO_PATHCONV=1

# Split the lists at whitespace, without expanding wildcards.
set -f
# shellcheck disable=SC2206
{
  lint_flags=($INPUT_LINT_FLAGS)
  generate_flags=($INPUT_GENERATE_FLAGS)
  diff_flags=($INPUT_DIFF_FLAGS)
}
for change in $INPUT_ALLOW; do diff_flags+=("--allow=$change"); done

# Prints $1 relative to the working directory if it is below it, because REV:PATH takes no absolute path.
print_relative_path() { if [ "$1" = "$PWD" ]; then echo .; else echo "${1#"$PWD"/}"; fi; }

grammar=$(print_relative_path "${INPUT_GRAMMAR:-.}")
# lint and generate use the bundled grammar when they have no operand.
grammar_operand=("$grammar")
if [ "$grammar" = bundled ]; then grammar_operand=(); fi

# Runs the program, stores its exit status in `last_status`, and raises `exit_status` to it.
run_program() {
  last_status=0
  "$program" "$@" || last_status=$?
  if [ "$last_status" -gt "$exit_status" ]; then exit_status=$last_status; fi
}

# Adds a row to the job summary for the last command. $1 is its name and $2 describes exit status 1.
summarize_result() {
  local result
  case $last_status in
    0) result=Passed ;;
    1) result="**Failed:** $2" ;;
    *) result="**Could not run:** the log has the error" ;;
  esac
  echo "| $1 | $result |" >>"$GITHUB_STEP_SUMMARY"
}

has_path() { git rev-parse --verify --quiet "$1:./$2" >/dev/null; }

# Succeeds if the path $1, or the submodule that contains it, is in HEAD and not in the merge base.
is_added() {
  local path=$1
  until has_path HEAD "$path"; do
    if [ "$path" = "$(dirname -- "$path")" ]; then return 1; fi
    path=$(dirname -- "$path")
  done
  ! has_path "$merge_base" "$path"
}

# Succeeds if this repository or a submodule tracks the file $1.
is_tracked() { git -C "$(dirname -- "$1")" ls-files --error-unmatch -- "${1##*/}" >/dev/null 2>&1; }

# Fails for a symbolic link and for a file in a submodule, whose changes `git diff` does not detect.
is_unchanged() { [ ! -L "$1" ] && has_path HEAD "$1" && git diff --quiet "$merge_base" -- "$1"; }

has_commit() { git rev-parse --verify --quiet --end-of-options "$1^{commit}" >/dev/null; }

exit_with_error() {
  echo "::error::$1"
  exit 2
}

# Sets `merge_base`, which is empty if there is nothing to compare with.
find_merge_base() {
  local base=$INPUT_BASE is_shallow
  merge_base=
  # The push that creates a branch has a base of all zeros.
  if [[ $base =~ ^0*$ ]]; then return; fi
  is_shallow=$(git rev-parse --is-shallow-repository) ||
    exit_with_error "The input 'working-directory' is not a git checkout. Set it to the 'path' of actions/checkout."
  # actions/checkout creates no local branch but the one that it checks out.
  if ! has_commit "$base" && has_commit "origin/$base"; then base=origin/$base; fi

  if has_commit "$base" && merge_base=$(git merge-base --end-of-options "$base" HEAD); then
    return
  elif [ "$is_shallow" = true ]; then
    exit_with_error "The input 'base' has no merge base with HEAD. Set 'fetch-depth: 0' in actions/checkout."
  elif [ "$GITHUB_EVENT_NAME" = push ] && [[ $base =~ ^[0-9a-f]{40,64}$ ]]; then
    echo "::warning::This push replaced the commit $base, so there is nothing to compare with."
  else
    exit_with_error "The input 'base' is not a revision that has a common ancestor with HEAD."
  fi
}

# Compares the path $2 at the merge base with the working tree. $1 is the name of the summary's row, and the remaining
# arguments are flags of diff. Appends to the file `preview`, and replaces the file `report`.
compare_path() {
  local name=$1 path=$2 old_side=$merge_base:$2 threshold=("--fail-on=${INPUT_FAIL_ON:-source}")
  shift 2
  if [ "$path" = bundled ]; then old_side=bundled; fi
  if [ "$INPUT_FAIL_ON" = never ]; then threshold=(); fi
  run_program diff "$old_side" "$path" "$@" --format=github "${threshold[@]}"
  summarize_result "$name" "a change below is not allowed"
  if [ "$last_status" -le 1 ]; then
    printf '\n## %s\n\n' "$name" >>"$preview"
    run_program diff "$old_side" "$path" "$@" --format=markdown >>"$preview"
    run_program diff "$old_side" "$path" "$@" --format=html >"$report"
  fi
}

# Compares the overlay or set $1 with its own earlier version, if it changed. The other arguments are flags of diff.
compare_changed_file() {
  local path
  path=$(print_relative_path "$1")
  shift
  if is_added "$path"; then
    echo "::notice::This change adds $path, so there is nothing to compare it with."
  elif is_tracked "$path" && ! is_unchanged "$path"; then
    compare_path "Compatibility of \`$path\`" "$path" "$@"
  fi
}

# diff applies --overlay and --set to both sides, so the comparison of the grammar shows no change to those files.
compare_overlays_and_sets() {
  local overlays=() sets=() flags=() core_grammar=$grammar path
  set -- "${diff_flags[@]}"
  while [ $# -gt 0 ]; do
    case $1 in
      --overlay=* | --set=* | --grammar=*) set -- "${1%%=*}" "${1#*=}" "${@:2}" ;;
    esac
    case $1 in
      --overlay) overlays+=("$2") && shift ;;
      --set) sets+=("$2") && shift ;;
      --grammar) core_grammar=$2 && shift ;;
      *) flags+=("$1") ;;
    esac
    shift || break
  done
  flags+=("--grammar=$core_grammar")
  for path in "${overlays[@]}"; do
    compare_changed_file "$path" "${flags[@]}"
    flags+=("--overlay=$path")
  done
  for path in "${sets[@]}"; do compare_changed_file "$path" "${flags[@]}"; done
}

find_merge_base
old_side=
if [ -n "$merge_base" ]; then
  if [ "$grammar" = bundled ]; then
    old_side=bundled
  elif is_added "$grammar"; then
    echo "::notice::This change adds the grammar, so there is nothing to compare it with."
  else
    old_side=$merge_base:$grammar
  fi
fi

printf '| Step | Result |\n|---|---|\n' >>"$GITHUB_STEP_SUMMARY"

run_program lint "${grammar_operand[@]}" ${old_side:+"--since=$old_side"} --format=github "${lint_flags[@]}"
summarize_result Lint "the annotations show the errors"

if [ -n "$INPUT_HEADERS" ]; then
  run_program generate "${grammar_operand[@]}" "--output=$INPUT_HEADERS" --check "${generate_flags[@]}"
  summarize_result Headers "they are out of date; the log has the command that regenerates them"
  if [ "$last_status" = 1 ]; then
    echo "::error::The generated headers are out of date. The log has the command that regenerates them."
  fi
fi

if [ -n "$merge_base" ]; then
  output_directory=$(mktemp -d "$RUNNER_TEMP/spirv-bindgen.XXXXXX")
  preview=$output_directory/preview.md
  report=$output_directory/grammar-changes.html
  if [ -n "$old_side" ]; then compare_path Compatibility "$grammar" "${diff_flags[@]}"; fi
  compare_overlays_and_sets
  if [ -e "$report" ]; then
    cat "$preview" >>"$GITHUB_STEP_SUMMARY"
    echo "report=$report" >>"$GITHUB_OUTPUT"
  fi
fi

exit "$exit_status"
