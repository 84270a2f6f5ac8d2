"""Streamlit's command line, with two habits turned off that it has no option for. A script."""

if __name__ == "__main__":
    from streamlit import net_util
    from streamlit.runtime.pages_manager import PagesManager
    from streamlit.web.cli import main

    # A WebSocket from an unlisted origin would have it ask an outside service for our address.
    for lookup in ("get_external_ip", "get_internal_ip"):
        setattr(net_util, lookup, lambda: None)
    # A deep link to a fresh server would skip app.py, and get a menu of bare file names.
    PagesManager.uses_pages_directory = False
    main(prog_name="streamlit")
