"""The files that people write, rulesets and spellbooks: their readers, checks and templates."""
