"""The record that an audit edition carries, and the checks of it. docs/pack-format.md defines its files."""
