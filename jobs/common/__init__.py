"""What the commands share: inputs, reading them, records, wording, outputs and the workers."""
