"""The title printed with each grid."""
