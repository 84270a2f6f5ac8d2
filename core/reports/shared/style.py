"""The style sheet of the pages, reports and notebooks."""

from pathlib import Path

STYLE = f"<style>{Path(__file__).with_name('style.css').read_text(encoding='utf-8')}</style>"
