"""The functions behind `puzzlelens.__all__`. Each imports its job late, to keep `import` quick."""
