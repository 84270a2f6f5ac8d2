"""Streamlit's command line, with the changes that it has no option for. A script."""

if __name__ == "__main__":
    from starlette.middleware import Middleware
    from streamlit import net_util
    from streamlit.runtime.pages_manager import PagesManager
    from streamlit.web.cli import main
    from streamlit.web.server.starlette import starlette_app

    usual_middleware = starlette_app.create_streamlit_middleware

    def middleware() -> list[Middleware]:
        from pages.widgets.shared.sign_in_routes import SignInRoutes  # on the path by now

        return [*usual_middleware(), Middleware(SignInRoutes)]

    starlette_app.create_streamlit_middleware = middleware
    # A WebSocket from an unlisted origin would have it ask an outside service for our address.
    for lookup in ("get_external_ip", "get_internal_ip"):
        setattr(net_util, lookup, lambda: None)
    # A deep link to a fresh server would skip app.py, and get a menu of bare file names.
    PagesManager.uses_pages_directory = False
    main(prog_name="streamlit")
